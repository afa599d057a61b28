from django.urls import path

from archives import views

urlpatterns = [
    path("leagues/import/", views.arrive, name="league-import"),
    path("leagues/<slug:slug>/manage/export/", views.export, name="league-export"),
]

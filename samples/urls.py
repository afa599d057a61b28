from django.urls import path

from samples import views

urlpatterns = [path("samples/", views.load, name="load-samples")]

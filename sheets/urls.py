from django.urls import path

from sheets import views

urlpatterns = [
    path("matches/<int:id>/sheet/", views.sheet, name="sheet"),
    path("matches/<int:id>/sheet/changes/", views.changes, name="sheet-changes"),
    path("matches/<int:id>/sheet/entries/", views.record, name="sheet-record"),
    path("matches/<int:id>/sheet/preview/", views.preview, name="sheet-preview"),
    path("matches/<int:id>/sheet/report/", views.to_report, name="sheet-report"),
    path("matches/<int:id>/sheet/log/", views.log, name="sheet-log"),
    path("matches/<int:id>/sheet/discard/", views.discard, name="sheet-discard"),
    path("matches/<int:id>/live/", views.live, name="sheet-live"),
]

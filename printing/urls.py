from django.urls import path

from printing import views

urlpatterns = [
    path("teams/<int:pk>/roster.pdf", views.roster, name="print-roster"),
    path("matches/<int:pk>/sheet.pdf", views.match_sheet, name="print-match-sheet"),
    path("leagues/<slug:slug>/ladder.pdf", views.wall, name="print-wall"),
    path("leagues/<slug:slug>/rosters.pdf", views.rosters, name="print-rosters"),
]

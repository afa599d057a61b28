from django.urls import include, path

from matches.views import answers, pages, report

of_a_match = [
    path("", pages.match, name="match"),
    path("rosters/", pages.rosters, name="match-rosters"),
    path("report/", report.form, name="report-match"),
    path("report/summary/", report.summary, name="report-summary"),
    path("confirm/", answers.confirm, name="confirm-report"),
    path("dispute/", answers.dispute, name="dispute-report"),
    path("withdraw/", answers.withdraw, name="withdraw-report"),
    path("forfeit/", answers.forfeit, name="forfeit-match"),
    path("void/", answers.void, name="void-report"),
    path("versions/<int:number>/", pages.version, name="report-version"),
    path("versions/<int:number>/restore/", answers.restore, name="restore-report"),
]

urlpatterns = [
    path("matches/<int:pk>/", include(of_a_match)),
    path("teams/<int:pk>/matches/", pages.of_a_team, name="team-matches"),
]

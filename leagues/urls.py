from django.urls import include, path

from leagues.views import fixtures, home, honours, ladder, people, seasons, teams

of_a_league = [
    path("", ladder.ladder, name="league"),
    path("finals/", ladder.finals, name="league-finals"),
    path("finals/run/", ladder.run_finals, name="league-run-finals"),
    path("fixtures/", fixtures.fixtures, name="league-fixtures"),
    path("fixtures/draw/", fixtures.draw, name="league-draw"),
    path("fixtures/add/", fixtures.add, name="league-add-fixture"),
    path("fixtures/deadlines/", fixtures.deadlines, name="league-deadlines"),
    path("fixtures/overdue/", fixtures.overdue_list, name="league-overdue"),
    path("fixtures/<int:pk>/", fixtures.arrange, name="league-arrange"),
    path("teams/", teams.teams, name="league-teams"),
    path("teams/new/", teams.add, name="league-add-team"),
    path("teams/new/score-only/", teams.add_score_only, name="league-add-score-only"),
    path("teams/<int:team>/coach/", teams.coach, name="league-coach"),
    path("teams/<int:team>/withdraw/", teams.withdraw, name="league-withdraw"),
    path("teams/<int:team>/votes/", honours.vote, name="league-vote"),
    path("honours/", honours.honours, name="league-honours"),
    path("hall-of-fame/", honours.hall_of_fame, name="league-hall"),
    path("records/", honours.records, name="league-records"),
    path("memorial/", honours.memorial, name="league-memorial"),
    path("manage/", seasons.manage, name="league-manage"),
    path("manage/people/", people.members, name="league-people"),
    path("manage/settings/", seasons.settings, name="league-settings"),
    path("manage/roster-table/", teams.roster_table, name="league-table"),
    path("manage/close/", seasons.close, name="league-close"),
    path("manage/reopen/", seasons.reopen, name="league-reopen"),
    path("manage/next-season/", seasons.open_next, name="league-next-season"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("join/<slug:token>/", people.join, name="league-join"),
    path("leagues/new/", home.start, name="league-start"),
    path("leagues/<slug:slug>/", include(of_a_league)),
]

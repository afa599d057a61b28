from django.urls import URLPattern, URLResolver, include, path

from teams.views import builder, dealings, pages

of_a_player = [
    path("", pages.player, name="player"),
    path("edit/", dealings.edit_player, name="edit-player"),
    path("advance/", dealings.advance, name="advance"),
    path("retire/", dealings.retire, name="retire"),
    path("adjust/", dealings.adjust, name="adjust-player"),
    path("do/<slug:key>/", dealings.act, name="player-action"),
]

of_a_team: list[URLPattern | URLResolver] = [
    path("", pages.roster, name="team"),
    path("history/", pages.history, name="team-history"),
    path("history/<int:entry_id>/undo/", dealings.undo, name="undo-entry"),
    path("market/", dealings.market, name="team-market"),
    path("hire/", dealings.hire, name="hire"),
    path("edit/", dealings.edit_team, name="edit-team"),
    path("build/", builder.build_again, name="build-again"),
    path("delete/", builder.delete_practice_team, name="delete-team"),
    path("adjust/", dealings.adjust, name="adjust-team"),
    path("do/<slug:key>/", dealings.act, name="team-action"),
    path("players/<int:id>/", include(of_a_player)),
]

urlpatterns = [
    path("teams/", builder.practice_teams, name="my-teams"),
    path("teams/new/", builder.build_practice_team, name="practice-team"),
    path("teams/<int:pk>/", include(of_a_team)),
]

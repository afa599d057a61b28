from django.urls import path

from simulations.views import forecast, league, match, trial

urlpatterns = [
    path("leagues/<slug:slug>/forecast/", forecast.forecast, name="league-forecast"),
    path("leagues/<slug:slug>/teams/automatic/", league.add_teams, name="league-automatic"),
    path("leagues/<slug:slug>/simulate/", league.simulate, name="league-simulate"),
    path("matches/<int:pk>/simulate/", match.simulate, name="match-simulate"),
    path("matches/<int:pk>/replay/", match.replay, name="match-replay"),
    path("matches/<int:pk>/replay.json", match.replay_data, name="match-replay-data"),
    path("teams/<int:pk>/trial/", trial.trial, name="team-trial"),
]

from django.urls import include, path

from stats import views

of_a_league = [
    path("", views.leader_table, name="league-stats"),
    path("careers/", views.leader_table, {"career": True}, name="league-careers"),
    path("round-by-round/", views.places, name="league-places"),
    path("head-to-head/", views.rivals, name="league-head-to-head"),
]

urlpatterns = [
    path("leagues/<slug:slug>/stats/", include(of_a_league)),
    path("teams/<int:pk>/rating/", views.rating, name="team-rating"),
    path("search/", views.find, name="search"),
]

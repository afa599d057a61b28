from django.urls import include, path

from spreadsheets import downloads, uploads

of_a_league = [
    path("spreadsheets/", downloads.tables, name="league-tables"),
    path("spreadsheets/<slug:name>.<slug:format>", downloads.season_table, name="league-download"),
    path("templates/<slug:name>.<slug:format>", downloads.blank, name="league-template"),
    path("manage/import/<slug:kind>/", uploads.upload, name="league-upload"),
]

urlpatterns = [
    path("leagues/<slug:slug>/", include(of_a_league)),
    path(
        "teams/<int:pk>/spreadsheets/<slug:name>.<slug:format>",
        downloads.team_table,
        name="team-download",
    ),
]

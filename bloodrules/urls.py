from django.urls import include, path

from bloodrules import admin_site
from bloodrules.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("admin/", admin_site.site.urls),
    path("", include("jobs.urls")),
    path("", include("accounts.urls")),
    path("", include("teams.urls")),
    path("", include("matches.urls")),
    path("", include("sheets.urls")),
    path("", include("odds.urls")),
    path("", include("simulations.urls")),
    path("", include("stats.urls")),
    path("", include("spreadsheets.urls")),
    path("", include("printing.urls")),
    path("", include("notices.urls")),
    path("", include("archives.urls")),
    path("", include("samples.urls")),
    path("", include("leagues.urls")),
    path("", include("api.urls")),
]

handler400 = "bloodrules.views.bad_request"
handler403 = "bloodrules.views.forbidden"
handler404 = "bloodrules.views.not_found"
handler500 = "bloodrules.views.server_error"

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
    path("", include("leagues.urls")),
]

handler400 = "bloodrules.views.bad_request"
handler403 = "bloodrules.views.forbidden"
handler404 = "bloodrules.views.not_found"
handler500 = "bloodrules.views.server_error"

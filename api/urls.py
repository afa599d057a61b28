from django.urls import path

from api import views
from api.middleware import ROOT

urlpatterns = [
    path("account/tokens/", views.token_list, name="tokens"),
    path("account/tokens/<int:pk>/revoke/", views.revoke_token, name="revoke-token"),
    path(ROOT, views.reference, name="api-reference"),
    path(ROOT + "schema/", views.schema, name="api-schema"),
    path(ROOT + "<path:rest>", views.operation),
]

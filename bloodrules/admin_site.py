"""Django's admin, as the owner's window on the tables.

It only reads. An edit here would bypass the services, and part a team from its ledger.
"""

from typing import Any, NoReturn

from django.apps import apps
from django.contrib import admin
from django.db.models import BinaryField
from django.http import HttpRequest
from django.shortcuts import redirect

from engine.errors import NotAllowed

APPS = (
    "accounts",
    "jobs",
    "teams",
    "matches",
    "leagues",
    "sheets",
    "simulations",
    "notices",
    "api",
)
SECRETS = {"password", "digest", "token"}


class OwnerSite(admin.AdminSite):
    site_header = site_title = "Blood Rules tables"
    index_title = "Read-only. Make changes on the site's own pages."

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> NoReturn:
        raise NotAllowed("Only the site's owner may see its tables, at /admin/.")

    def password_change(self, request: HttpRequest, extra_context: object = None) -> Any:
        return redirect("change-password")


class ReadOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    list_select_related = True

    def get_fields(self, request: HttpRequest, obj: object = None) -> list[Any]:
        shown = (field for field in self.opts.fields if not isinstance(field, BinaryField))
        return [field.name for field in shown if field.name not in SECRETS]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        """A filter in the address could spell a secret out, letter by letter."""
        return SECRETS.isdisjoint(lookup.split("__")) and super().lookup_allowed(
            lookup, value, request
        )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


site = OwnerSite()
for label in APPS:
    site.register(apps.get_app_config(label).get_models(), ReadOnly)

"""Keeps the database's tables level with the code."""

import pkgutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from filelock import FileLock

from bloodrules.backups import automatic_backup
from engine.errors import Refusal

SCHEMA_LOCK = 0xB100D

Migrations = set[tuple[str, str]]


def migrate_if_needed() -> None:
    with schema_lock():
        shipped, applied = shipped_migrations(), applied_migrations()
        latest = dict(sorted(shipped))
        if any(name > latest.get(app, name) for app, name in applied):
            raise Refusal(
                "The database is from a newer version of Blood Rules, and this one could damage "
                "it. Install that version, or restore a backup from before the upgrade."
            )
        if shipped <= applied:
            return
        automatic_backup("before-upgrade")
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def shipped_migrations() -> Migrations:
    """Read from file names alone: importing them all would slow every command."""
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path, "migrations"))])
    }


def applied_migrations() -> Migrations:
    if "django_migrations" not in connection.introspection.table_names():
        return set()
    with connection.cursor() as cursor:
        cursor.execute("SELECT app, name FROM django_migrations")
        return set(cursor.fetchall())


@contextmanager
def schema_lock() -> Iterator[None]:
    """Let one process at a time, on any machine, create, migrate or restore the database."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "schema.lock"):
            connect()
            yield
        return
    connect()
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [SCHEMA_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [SCHEMA_LOCK])


def connect() -> None:
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        raise Refusal(f"The database cannot be opened: {str(error).splitlines()[0]}") from error

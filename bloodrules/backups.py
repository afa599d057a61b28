"""A backup is a zip of one consistent copy of the database, with the site's secret key."""

import os
import shutil
import sqlite3
import subprocess
import zlib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.db import connection
from django.utils import timezone

from bloodrules.data_folder import private_file
from engine.errors import Refusal

COPY_NAMES = {"sqlite": "database.sqlite3", "postgresql": "database.sql"}
KEY_NAME = "secret-key"
# Rows in these appear on a site that nobody has used.
BOOKKEEPING = ("django_", "auth_", "axes_", "jobs_", "accounts_link")


def backup(target: Path, *, replace: bool = False) -> None:
    """Safe while the site runs. The file appears only when it is complete."""
    if target.is_dir():
        raise Refusal(f"{target} is a folder. Name a file, such as {target / 'site.zip'}.")
    if target.resolve().parent == settings.DATA_DIR and target.name.startswith(
        ("bloodrules.sqlite3", KEY_NAME)
    ):
        raise Refusal(f"{target} is one of the site's own files. Choose another name.")
    if target.exists() and not replace:
        raise Refusal(f"{target} already exists. Choose another name, or add --replace.")
    try:
        with TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
            copy = Path(folder, COPY_NAMES[connection.vendor])
            _copy_database_to(copy)
            draft = private_file(Path(folder, "draft.zip"))
            with draft.open("wb") as file:
                with ZipFile(file, "w", ZIP_DEFLATED) as archive:
                    archive.write(copy, copy.name)
                    archive.writestr(KEY_NAME, settings.SECRET_KEY)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise Refusal(f"{target} cannot be written: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise Refusal(f"The database cannot be copied: {error}.") from error


def automatic_backup(occasion: str) -> None:
    """Each occasion keeps its own newest few, so that upgrades never push out the daily ones."""
    if settings.BACKUPS_KEPT > 0 and holds_data():
        folder = _dated_backup(occasion).parent
        for old in sorted(folder.glob(f"{occasion}-*.zip"))[: -settings.BACKUPS_KEPT]:
            old.unlink()


def restore(source: Path, *, replace: bool = False) -> Path | None:
    """Returns the backup that was made of whatever this replaced."""
    with TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restore-") as folder:
        copy, key = _unpack(source, Path(folder))
        replaced = None
        if holds_data():
            if not replace:
                raise Refusal(
                    "This site already holds data. Add --replace to back that up and overwrite it."
                )
            replaced = _dated_backup("before-restore")
        _copy_database_from(copy)
    private_file(settings.DATA_DIR / KEY_NAME).write_bytes(key)
    return replaced


def holds_data() -> bool:
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            if not table.startswith(BOOKKEEPING):
                cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
                if cursor.fetchall():
                    return True
    return False


def _dated_backup(occasion: str) -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    target = folder / f"{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}.zip"
    backup(target)
    return target


def _unpack(source: Path, folder: Path) -> tuple[Path, bytes]:
    name = COPY_NAMES[connection.vendor]
    try:
        with ZipFile(source) as archive:
            if name not in archive.namelist() and set(archive.namelist()) & {*COPY_NAMES.values()}:
                raise Refusal(
                    f"{source} came from another kind of database. This site uses "
                    f"{connection.display_name}."
                )
            return Path(archive.extract(name, folder)), archive.read(KEY_NAME)
    except (BadZipFile, KeyError, zlib.error) as error:
        raise Refusal(f"{source} is not a Blood Rules backup, or is damaged.") from error
    except OSError as error:
        raise Refusal(f"{source} cannot be read: {error.strerror}.") from error


def _copy_database_to(copy: Path) -> None:
    if connection.vendor == "postgresql":
        _run_postgres_tool("pg_dump", "--no-owner", "--no-privileges", f"--file={copy}")
        return
    with closing(_open_sqlite()) as live, closing(sqlite3.connect(copy)) as target:
        live.backup(target)


def _copy_database_from(copy: Path) -> None:
    """All or nothing, on either database."""
    if connection.vendor == "postgresql":
        tables = map(connection.ops.quote_name, connection.introspection.table_names())
        drops = [f"--command=DROP TABLE {table} CASCADE" for table in tables]
        one_go = ("--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1")
        _run_postgres_tool("psql", *one_go, *drops, f"--file={copy}")
        return
    try:
        with closing(sqlite3.connect(copy)) as source, closing(_open_sqlite()) as live:
            if source.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise Refusal("The database in the backup is damaged.")
            source.backup(live)
    except sqlite3.Error as error:
        raise Refusal(f"The backup cannot be restored: {error}.") from error


def _open_sqlite() -> sqlite3.Connection:
    return sqlite3.connect(connection.settings_dict["NAME"], timeout=20)


def _run_postgres_tool(program: str, *options: str) -> None:
    if not shutil.which(program):
        raise Refusal(f"{program} is not installed. It comes with PostgreSQL's client programs.")
    (_, *arguments), secrets = connection.client.settings_to_cmd_args_env(
        connection.settings_dict, options
    )
    outcome = subprocess.run(
        [program, "--no-password", *arguments],
        env={**os.environ, **(secrets or {})},
        capture_output=True,
        text=True,
    )
    if outcome.returncode:
        raise Refusal(f"{program} failed: {' '.join(outcome.stderr.split())[-300:]}")

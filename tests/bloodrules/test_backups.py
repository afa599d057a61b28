from zipfile import ZipFile

import pytest
from django.db import connection

from bloodrules import backups, database
from engine.errors import Refusal
from tests.bloodrules.sites import POSTGRES, eventually

ADD_ADA = "from accounts.models import User; User.objects.create_user('ada')"
NAMES = "SELECT username FROM accounts_user"


def test_a_running_site_backs_up_and_is_restored_whole_but_never_unasked(site, second_site):
    file = site.folder / "site.zip"
    site.python(ADD_ADA)
    site.serve()
    eventually(lambda: list(site.folder.glob("data/backups/daily-*.zip")))
    assert site.run("backup", file).returncode == 0
    assert file.stat().st_mode & 0o077 == 0

    assert second_site.run("restore", file).returncode == 0
    assert second_site.sql(NAMES) == [("ada",)]
    assert len({(s.folder / "data/secret-key").read_text() for s in (site, second_site)}) == 1

    site.sql("UPDATE accounts_user SET username = 'newer'")
    refused = site.run("restore", file)
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (1, "", 1)
    assert "--replace" in refused.stderr
    assert site.sql(NAMES) == [("newer",)]

    assert site.run("restore", file, "--replace").returncode == 0
    assert site.sql(NAMES) == [("ada",)]
    assert len(list(site.folder.glob("data/backups/before-restore-*.zip"))) == 1
    assert site.get("/healthz").status == 200


@pytest.fixture
def folder(transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    settings.BACKUPS_KEPT = 2
    return tmp_path


def test_a_backup_comes_before_each_migration_and_the_newest_are_kept(
    folder, make_user, monkeypatch
):
    make_user()
    database.migrate_if_needed()
    assert not (folder / "backups").exists()
    seen = []
    monkeypatch.setattr(database, "shipped_migrations", lambda: {("teams", "9999_next")})
    monkeypatch.setattr(
        database, "call_command", lambda *_, **__: seen.append(sorted(folder.glob("backups/*")))
    )
    for _ in range(3):
        database.migrate_if_needed()
    assert [len(files) for files in seen] == [1, 2, 2]
    assert seen[2][0] == seen[1][1]


def test_a_backup_overwrites_nothing_unasked(folder):
    (folder / "site.zip").write_text("precious")
    with pytest.raises(Refusal, match="already exists"):
        backups.backup(folder / "site.zip")
    with pytest.raises(Refusal, match="own files"):
        backups.backup(folder / "secret-key", replace=True)
    with pytest.raises(Refusal, match="No such file"):
        backups.backup(folder / "missing" / "site.zip")
    assert (folder / "site.zip").read_text() == "precious"


def test_a_bad_backup_is_named_and_changes_nothing(folder, make_user):
    ada = make_user()
    mine = backups.COPY_NAMES[connection.vendor]
    other = backups.COPY_NAMES["sqlite" if POSTGRES else "postgresql"]
    (folder / "text.zip").write_text("not a zip")
    for file, member in (("garbled.zip", mine), ("other.zip", other)):
        with ZipFile(folder / file, "w") as archive:
            archive.writestr(member, "garbled " * 100)
            archive.writestr("secret-key", "key")
    for file, cause in [
        ("absent.zip", "No such file"),
        ("text.zip", "not a Blood Rules backup"),
        ("other.zip", "another kind of database"),
        ("garbled.zip", "cannot be restored|psql failed"),
    ]:
        with pytest.raises(Refusal, match=cause):
            backups.restore(folder / file, replace=True)
    assert type(ada).objects.get() == ada

import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from bloodrules.database import migrate_if_needed
from engine.errors import Refusal


def test_a_database_from_a_newer_version_is_refused(db):
    migrate_if_needed()
    MigrationRecorder(connection).record_applied("teams", "9999_later")
    with pytest.raises(Refusal, match="newer version"):
        migrate_if_needed()

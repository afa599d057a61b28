"""The schema is valid, and schemathesis finds that a local server keeps to it."""

import json
import os
import subprocess
import sys
from pathlib import Path

from drf_spectacular.validation import validate_schema

from api.routes import OPERATIONS
from tests.api.everything import real_parts

EXAMPLES = os.environ.get("BLOODRULES_API_EXAMPLES", "2")
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance,negative_data_rejection"
)


def test_the_schema_is_valid_and_has_every_operation(visitor):
    schema = visitor.get("schema/")
    validate_schema(schema)
    names = [one["operationId"] for path in schema["paths"].values() for one in path.values()]
    assert sorted(names) == sorted({one.name for one in OPERATIONS})
    assert "/api/v1/leagues/{slug}/ladder/" in schema["paths"]


def test_schemathesis_finds_no_fault(transactional_db, live_server, club, settings, tmp_path):
    settings.API_RATE = 0
    club.play()
    club.ann("PUT", club.rematch + "sheet/")
    parts = "\n".join(f'"path.{name}" = {json.dumps(v)}' for name, v in real_parts(club).items())
    (tmp_path / "schemathesis.toml").write_text(f"[parameters]\n{parts}\n")
    ran = subprocess.run(
        [
            *(Path(sys.executable).with_name("schemathesis"), "run"),
            f"{live_server.url}/api/v1/schema/",
            *("--header", f"Authorization: Bearer {club.boss.token}"),
            *("--phases", "fuzzing", "--max-examples", EXAMPLES, "--seed", "1"),
            *("--checks", CHECKS, "--suppress-health-check", "all", "--no-shrink"),
        ],
        cwd=tmp_path,
        env=os.environ | {"no_proxy": "*"},
        capture_output=True,
        text=True,
    )
    print(ran.stdout)
    assert ran.returncode == 0, ran.stdout + ran.stderr

"""The schema is valid, and schemathesis finds that a local server keeps to it."""

import json
import os
import subprocess
import sys
from pathlib import Path

from django.db import transaction
from drf_spectacular.validation import validate_schema

from api.endpoint import Endpoint
from api.routes import OPERATIONS
from tests.api.club import Caller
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


def undo_each_request(monkeypatch):
    """Or an early one would close the season, or revoke the token. Gives those that worked."""
    succeeded, dispatch = set(), Endpoint.dispatch

    @transaction.atomic
    def rehearse(view, request, **address):
        response = dispatch(view, request, **address)
        if response.status_code < 300:
            succeeded.add(view.operations[request.method].name)
        transaction.set_rollback(True)
        return response

    monkeypatch.setattr(Endpoint, "dispatch", rehearse)
    return succeeded


def test_schemathesis_finds_no_fault(
    transactional_db, live_server, club, owner, settings, monkeypatch, tmp_path
):
    settings.API_RATE = 0
    club.play(match=club.rematch)
    club.ann("PUT", club.match + "sheet/")
    club.ann.post(club.match + "reports/", {"entries": club.entries()})
    club.ann.post(club.match + "withdraw/")  # so the match is open, and has earlier versions
    parts = "\n".join(f'"path.{name}" = {json.dumps(v)}' for name, v in real_parts(club).items())
    caller, succeeded = Caller(owner), undo_each_request(monkeypatch)
    (tmp_path / "schemathesis.toml").write_text(f"[parameters]\n{parts}\n")
    ran = subprocess.run(
        [
            *(Path(sys.executable).with_name("schemathesis"), "run"),
            f"{live_server.url}/api/v1/schema/",
            *("--header", f"Authorization: Bearer {caller.token}"),
            *("--phases", "fuzzing", "--max-examples", EXAMPLES, "--seed", "1"),
            *("--request-timeout", "120"),  # loading the samples is slow on a busy machine
            *("--checks", CHECKS, "--suppress-health-check", "all", "--no-shrink"),
        ],
        cwd=tmp_path,
        env=os.environ | {"no_proxy": "*"},
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert len(succeeded) > len(OPERATIONS) / 2, "it hardly got past the front door"

import json
import re
import socket

import pytest

from bloodrules.cli import main
from bloodrules.management.commands.serve import listen
from engine.errors import Refusal


def test_a_first_run_beside_another_command_serves_and_prints_the_owners_link(site):
    rival = site.start("recover_owner")
    server = site.serve()
    assert rival.wait() == 0
    assert json.loads(site.get("/healthz").text)["status"] == "ok"
    assert "Set up your site" in site.get(re.search(r"/welcome/\S+", site.printed)[0]).text
    assert site.get("/sign-in/", Host="elsewhere.example").status == 400
    for private in ("secret-key", ""):
        assert (site.folder / "data" / private).stat().st_mode & 0o077 == 0
    server.terminate()
    assert server.wait(30) == 0


def test_behind_a_proxy_the_site_insists_on_https(site, free_port):
    site.env["BLOODRULES_URL"] = "https://rules.example.org"
    site.serve(free_port)
    assert "https://rules.example.org/welcome/" in site.printed
    proxied = {"Host": "rules.example.org", "X-Forwarded-Proto": "https"}
    page = site.get("/sign-in/", **proxied)
    assert "Secure" in page.headers["Set-Cookie"]
    assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
    plain = site.get("/sign-in/", **proxied | {"X-Forwarded-Proto": "http"})
    assert plain.headers["Location"] == "https://rules.example.org/sign-in/"


def test_a_port_in_use_is_a_clear_refusal():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(Refusal, match="in use"):
        listen("127.0.0.1", taken.getsockname()[1])


def test_with_no_command_the_commands_are_listed(capsys):
    assert main([]) == 0
    assert "import_results" in capsys.readouterr().out

import json
import re
import runpy
import socket

import pytest

from bloodrules.cli import main
from bloodrules.management.commands.serve import listen
from engine.errors import Refusal
from tests.bloodrules.sites import ROOT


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


def test_behind_a_proxy_each_caller_has_their_own_tries_and_the_log_no_secret(site, free_port):
    site.env["BLOODRULES_URL"] = "https://rules.example.org"
    log = site.folder / "log"
    with log.open("w") as stderr:
        site.serve(free_port, stderr=stderr)
    csrf = "c" * 32
    proxied = {
        "Host": "rules.example.org",
        "Origin": "https://rules.example.org",
        "X-Forwarded-Proto": "https",
        "Cookie": f"csrftoken={csrf}",
        "Content-Type": "application/x-www-form-urlencoded",
    }

    def sign_in(caller):
        form = f"csrfmiddlewaretoken={csrf}&username=hunter1&password=hunter2"
        return site.send("POST", "/sign-in/", form, proxied | {"X-Forwarded-For": caller}).status

    assert [sign_in("192.0.2.1") for _ in range(5)] == [200] * 4 + [429]
    assert sign_in("192.0.2.2") == 200
    link = re.search(r"/welcome/([^/]+)/", site.printed)
    assert site.send("POST", link[0], "", proxied).status == 403
    logged = log.read_text()
    assert "/welcome/[hidden]/" in logged
    assert not [secret for secret in (link[1], "hunter", csrf) if secret in logged]


def test_a_port_in_use_is_a_clear_refusal():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(Refusal, match="in use"):
        listen("127.0.0.1", taken.getsockname()[1])


def test_with_no_command_the_commands_are_listed(capsys):
    assert main([]) == 0
    assert "import_results" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("BLOODRULES_TIME_ZONE", "Sydney"),
        ("BLOODRULES_TIME_ZONE", "Australia"),
        ("BLOODRULES_BACKUPS", "daily"),
        ("BLOODRULES_API_RATE", "-1"),
        ("BLOODRULES_URL", "rules.example.org"),
        ("BLOODRULES_MAIL", "smtp://ada:hunter2@127.0.0.1?from=ada@example.org"),
        ("DATABASE_URL", "mysql://ada:hunter2@127.0.0.1/rules"),
        ("REDIS_URL", ":hunter2@127.0.0.1"),
    ],
)
def test_a_bad_setting_is_named_without_its_password(monkeypatch, tmp_path, variable, value):
    monkeypatch.setenv("BLOODRULES_DATA", str(tmp_path))
    monkeypatch.setenv(variable, value)
    with pytest.raises(Refusal, match=variable) as refusal:
        runpy.run_path(ROOT / "bloodrules" / "settings.py")
    assert "hunter2" not in refusal.value.message


def test_the_manual_lists_every_setting():
    source = "".join(file.read_text() for file in ROOT.glob("bloodrules/*.py"))
    read = set(re.findall(r'"(BLOODRULES_\w+|[A-Z]+_URL)"', source))
    manual = (ROOT / "docs" / "hosting.md").read_text()
    assert set(re.findall(r"(?m)^\| `([A-Z_]+)` ", manual)) == read

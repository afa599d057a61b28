"""Real sites in processes of their own, on the kind of database that the suite is using."""

import contextlib
import http.client
import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
import time
import uuid
from pathlib import Path
from urllib.parse import urlsplit

from tests.conftest import needs

ROOT = Path(__file__).resolve().parents[2]
POSTGRES = os.environ.get("DATABASE_URL")


def eventually(check, seconds=60):
    deadline = time.monotonic() + seconds
    while not (outcome := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return outcome


def query_postgres(url, sql):
    import psycopg

    with psycopg.connect(url, autocommit=True) as database:
        cursor = database.execute(sql)
        return cursor.fetchall() if cursor.description else []


class Site:
    def __init__(self, folder):
        self.folder = folder
        self.env = os.environ | {"BLOODRULES_DATA": str(folder / "data")}
        self.processes = []
        folder.mkdir()
        if POSTGRES:
            self.database = f"bloodrules_{uuid.uuid4().hex}"
            query_postgres(POSTGRES, f"CREATE DATABASE {self.database}")
            self.env["DATABASE_URL"] = urlsplit(POSTGRES)._replace(path=self.database).geturl()
            self.env["BLOODRULES_BACKUPS"] = "14"

    def start(self, *arguments, **streams):
        command = [sys.executable, "-m", "tests.jobs.drills.launch", *map(str, arguments)]
        process = subprocess.Popen(
            command, env=self.env, cwd=ROOT, text=True, start_new_session=True, **streams
        )
        self.processes.append(process)
        return process

    def run(self, *arguments):
        process = self.start(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        out, err = process.communicate(timeout=120)
        return subprocess.CompletedProcess(arguments, process.returncode, out, err)

    def python(self, code):
        outcome = self.run("shell", "--no-imports", "-c", code)
        assert outcome.returncode == 0, outcome.stderr
        return outcome.stdout.strip()

    def serve(self, port=0, **streams):
        log = self.folder / "serve.out"
        with log.open("w") as out:
            server = self.start("serve", "--port", port, stdout=out, **streams)
        eventually(lambda: "Ctrl+C" in log.read_text() or server.poll() is not None)
        self.printed = log.read_text()
        self.port = port or int(re.search(r"127\.0\.0\.1:(\d+)", self.printed)[1])
        return server

    def get(self, path, **headers):
        return self.send("GET", path, None, headers)

    def send(self, method, path, body, headers, port=None):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port or self.port)) as web:
            web.request(method, path, body, headers)
            response = web.getresponse()
            response.text = response.read().decode(errors="replace")
            return response

    def sql(self, sql):
        if POSTGRES:
            return query_postgres(self.env["DATABASE_URL"], sql)
        file = self.folder / "data" / "bloodrules.sqlite3"
        with contextlib.closing(sqlite3.connect(file, timeout=20)) as database, database:
            return database.execute(sql).fetchall()

    def close(self):
        for process in self.processes:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        if POSTGRES:
            query_postgres(POSTGRES, f"DROP DATABASE {self.database} WITH (FORCE)")


class Redis:
    def __init__(self, port, folder):
        self.port = port
        self.command = [needs("redis-server"), "--bind", "127.0.0.1", "--port", str(port)]
        self.command += ["--save", "", "--dir", folder]

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=subprocess.DEVNULL)
        eventually(self.answers)

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def kill(self):
        self.process.kill()
        self.process.wait()

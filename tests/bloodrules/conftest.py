import socket

import pytest

from tests.bloodrules.sites import Redis, Site


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path / "site")
    yield site
    site.close()


@pytest.fixture
def second_site(tmp_path):
    site = Site(tmp_path / "second")
    yield site
    site.close()


@pytest.fixture
def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture
def redis(site, free_port, tmp_path):
    server = Redis(free_port, tmp_path)
    server.start()
    site.env["REDIS_URL"] = f"redis://127.0.0.1:{free_port}/0"
    yield server
    server.kill()

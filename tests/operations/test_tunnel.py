"""`serve --tunnel`, against a stand-in for cloudflared."""

import asyncio
import os
import signal

import pytest

from adapters.cli import serving, tunnel
from domain.core.engine import Refusal
from services.runtime import supervisor
from services.runtime.settings import Settings
from tests.support.cloudflared import Cloudflared
from tests.support.fluxer_server import until
from tests.support.process import Program
from tests.support.table import campaigns_on

LOCAL = "http://127.0.0.1:1"


@pytest.fixture
def cloudflared(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("HOME", str(tmp_path))
    return Cloudflared(tmp_path)


@pytest.fixture
def announced(cloudflared, database, monkeypatch):
    """Starts to serve, and gives the origin that the announced address leads to at that moment."""

    def serve():
        campaigns, origins = campaigns_on(database), []
        monkeypatch.setattr(serving, "_run", lambda *_, **__: origins.append(cloudflared.origin_of(campaigns.site)))
        serving.serve_all(campaigns, Settings(_env_file=None), serving.Options("127.0.0.1", 0, tunnel=True))
        return origins[0]

    return serve


def test_a_link_through_the_tunnel_signs_in_and_the_tunnel_ends_with_ctrl_c(cloudflared, tmp_path):
    program = Program(tmp_path)
    program.out("new", "ford")
    with program.serving("serve", "--port", 0, "--tunnel") as (door, _):
        assert "the Storyteller’s seat" in cloudflared.visit("GET", door).text
        seated = cloudflared.visit("POST", door)
        assert (seated.request.headers["transfer-encoding"], seated.status_code) == ("chunked", 303)
    with pytest.raises(ProcessLookupError):
        os.kill(cloudflared.pid_of(door), 0)


def test_an_address_is_not_announced_while_cloudflared_has_not_connected(announced, tmp_path, monkeypatch):
    (tmp_path / "slow").touch()
    monkeypatch.setattr(tunnel, "CONNECT_SECONDS", 1)
    with pytest.raises(Refusal, match="cloudflared did not connect"):
        announced()


def test_a_tunnel_connects_on_a_network_that_blocks_udp(announced, tmp_path):
    (tmp_path / "no-udp").touch()
    assert announced()


def test_the_hosts_own_cloudflared_settings_do_not_divert_the_tunnel(announced, tmp_path, monkeypatch):
    (tmp_path / ".cloudflared").mkdir()
    (tmp_path / ".cloudflared" / "config.yml").write_text("ingress:\n  - service: http_status:404\n")
    monkeypatch.setenv("TUNNEL_NAME", "blog")
    assert announced().startswith("http://127.0.0.1:")


async def test_a_closed_tunnel_is_reported_until_it_has_connected_at_a_new_address(cloudflared, tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "FIRST_PAUSE", 0.01)
    monkeypatch.setattr(supervisor, "STEADY_SECONDS", 0.01)
    jobs, moves = supervisor.Supervisor(), []
    with tunnel.tunnel_to(LOCAL) as opened:
        first = await opened.connect()
        keeping = asyncio.create_task(jobs.run("tunnel", lambda: opened.keep_open(moves.append)))
        (tmp_path / "offline").touch()
        os.kill(cloudflared.pid_of(first), signal.SIGKILL)
        await until(lambda: jobs.down == {"tunnel"})
        (tmp_path / "offline").unlink()
        await until(lambda: moves and not jobs.down)
        assert (moves[0] != first, cloudflared.origin_of(moves[0])) == (True, LOCAL)
        keeping.cancel()


def test_a_tunnel_that_fails_or_is_not_installed_says_so(announced, tmp_path):
    (tmp_path / "offline").touch()
    with pytest.raises(Refusal, match="The last that it said was: failed to request"):
        announced()
    (tmp_path / "cloudflared").unlink()
    program = Program(tmp_path)
    program.env["PATH"] = str(tmp_path)
    assert "not installed" in program.failure("serve", "--port", 0, "--tunnel")

"""A public address, against stand-ins for cloudflared and tailscale."""

import asyncio
import os
import signal
import time

import psutil
import pytest

from adapters.cli import serving, tunnel
from domain.core.engine import Refusal
from services.runtime import supervisor
from services.runtime.settings import Settings, Way
from tests.support.fluxer_server import until
from tests.support.process import Program
from tests.support.table import campaigns_on
from tests.support.tunnels import FUNNEL, NAMED, TOKEN, Tunnels

LOCAL = "http://127.0.0.1:1"


@pytest.fixture
def cloudflared(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("HOME", str(tmp_path))
    return Tunnels(tmp_path)


@pytest.fixture
def announced(cloudflared, database, monkeypatch):
    """Starts to serve, and gives the origin that the announced address leads to at that moment."""

    def serve():
        campaigns, origins = campaigns_on(database), []
        monkeypatch.setattr(serving, "_run", lambda *_, **__: origins.append(cloudflared.origin_of(campaigns.site)))
        serving.serve_all(campaigns, Settings(_env_file=None), serving.Options("127.0.0.1", 0, way=Way.TUNNEL))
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


@pytest.mark.parametrize("fate", ["killed", "slept"])
@pytest.mark.parametrize("kind", ["quick", "named", "funnel"])
async def test_a_dead_tunnel_has_no_address_until_it_is_back(cloudflared, tmp_path, monkeypatch, kind, fate):
    monkeypatch.setattr(supervisor, "FIRST_PAUSE", 0.01)
    monkeypatch.setattr(supervisor, "STEADY_SECONDS", 0.01)
    monkeypatch.setattr(tunnel, "ASK_EVERY", 0.01)
    jobs, moves = supervisor.Supervisor(), []
    named = {"tunnel_token": TOKEN, "public_url": f"https://{NAMED}"} if kind == "named" else {}
    with tunnel.tunnel_to(
        LOCAL, Way.FUNNEL if kind == "funnel" else Way.TUNNEL, Settings(_env_file=None, **named)
    ) as opened:
        first = await opened.connect()
        keeping = asyncio.create_task(jobs.run("tunnel", lambda: opened.keep_open(moves.append)))
        (tmp_path / "offline").touch()
        os.kill(cloudflared.pid_of(first), signal.SIGKILL) if fate == "killed" else (tmp_path / "slept").touch()
        await until(lambda: moves == [None] and jobs.down == {"tunnel"})
        (tmp_path / "offline").unlink()
        await until(lambda: moves[-1] and not jobs.down)
        assert (moves[-1] == first, bool(cloudflared.origin_of(moves[-1]))) == (kind != "quick", True)
        keeping.cancel()


def test_what_setup_chose_is_served_unasked_and_a_sign_in_and_a_link_outlast_a_restart(cloudflared, tmp_path):
    program = Program(tmp_path / "home")
    program.folder = tmp_path
    (tmp_path / "unconsented").touch()
    (tmp_path / "Dropbox").mkdir()
    done = program.run("setup", "--prompt", "--name", "Ford", stdin="n\nn\nn\n7\n1\ny\n")
    assert ("login.tailscale.com" in done.stderr, f"will be at https://{FUNNEL} " in done.stdout) == (True, True)
    with program.serving("serve", "--port", 0) as (door, share):
        cookie = cloudflared.visit("POST", door).headers["set-cookie"].partition(";")[0]
    with program.serving("serve", "--port", 0):
        desk = cloudflared.visit("GET", f"https://{FUNNEL}/c/ford/desk", headers={"cookie": cookie})
        assert ("The last copy was made" in desk.text, cloudflared.visit("GET", share).status_code) == (True, 200)
    (tmp_path / "offline").touch()
    for flags in ((), ("--no-tunnel",)):
        with program.serving("serve", "--port", 0, *flags) as (door, _):
            assert door.startswith("http://127.0.0.1:")


def test_setup_keeps_a_named_tunnel_only_once_its_token_has_connected(cloudflared, tmp_path):
    answers = f"n\nn\nn\n2\nbad\n{NAMED}\n2\nsudo cloudflared service install {TOKEN}\nHTTPS://{NAMED}/\n\n"
    program = Program(tmp_path)
    assert "token is not valid" in program.out("setup", "--prompt", "--name", "Ford", stdin=answers)
    with program.serving("serve", "--port", 0) as (door, _):
        assert door.startswith(f"https://{NAMED}/c/ford/")
        assert TOKEN not in " ".join(psutil.Process(cloudflared.pid_of(door)).cmdline())


@pytest.mark.slow
def test_a_sign_in_and_a_link_outlast_two_minutes_asleep_and_a_killed_tunnel_is_soon_back(cloudflared, tmp_path):
    program = Program(tmp_path)
    program.out("new", "ford")
    with program.serving("serve", "--port", 0, "--funnel") as (door, share):
        cookie = {"cookie": cloudflared.visit("POST", door).headers["set-cookie"].partition(";")[0]}
        funnel = psutil.Process(cloudflared.pid_of(door))
        both = (funnel.parent(), funnel)
        for change, seconds in ((psutil.Process.suspend, 120), (psutil.Process.resume, 0)):
            list(map(change, both))
            time.sleep(seconds)
        funnel.kill()
        asyncio.run(until(lambda: cloudflared.pid_of(door) not in (0, funnel.pid)))
        visits = (
            cloudflared.visit("GET", f"https://{FUNNEL}/c/ford/desk", headers=cookie),
            cloudflared.visit("GET", share),
        )
        assert [each.status_code for each in visits] == [200, 200]


def test_a_tunnel_that_fails_or_is_not_installed_says_so(announced, tmp_path):
    (tmp_path / "offline").touch()
    with pytest.raises(Refusal, match="The last that it said was: failed to request"):
        announced()
    (tmp_path / "cloudflared").unlink()
    program = Program(tmp_path)
    program.env["PATH"] = str(tmp_path)
    assert "not installed" in program.failure("serve", "--port", 0, "--tunnel")

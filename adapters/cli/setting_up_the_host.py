"""The parts of `kodranni setup` that outlast a closed laptop: an address that stays, and a copy of the backups."""

import tempfile
from pathlib import Path

import typer
from pydantic import HttpUrl, SecretStr, ValidationError

from adapters.cli.tunnel import address_by
from domain.core.engine import Refusal
from domain.core.wording import quoted
from services.runtime.settings import DEFAULT_PORT, Settings, Way, bare_token, keep_setting, read_settings

_WAYS = """
Players on phones need an address for the site, and links in chat last as long as it does.
  1. Tailscale Funnel. It is free, and needs no domain.
  2. A Cloudflare tunnel, on a domain of your own.
  3. None for now. “kodranni serve --tunnel” gives one that changes at each start."""
_FUNNEL_STEPS = "Install Tailscale from https://tailscale.com/download and sign in. Players install nothing."
_TUNNEL_STEPS = f"""\
1. Install cloudflared.
2. In Cloudflare’s dashboard, create a tunnel, and copy its token.
3. Give the tunnel a public hostname, whose service is http://127.0.0.1:{DEFAULT_PORT}"""
_SYNCED = (
    "Dropbox", "OneDrive*", "Nextcloud", "Google Drive", "iCloudDrive",
    "Library/Mobile Documents/com~apple~CloudDocs", "Library/CloudStorage/Dropbox", "Library/CloudStorage/OneDrive*",
)  # fmt: skip


def choose_an_address(settings: Settings) -> Settings:
    """It is remembered only once it has connected."""
    if settings.serve_with and typer.confirm(f"\nKeep the address {settings.site}?", default=True):
        return settings
    while True:
        print(_WAYS)
        choice = typer.prompt("Which?", "3").strip(" .")
        if choice == "3":
            for name in ("serve_with", "tunnel_token", "public_url") if settings.serve_with else ():
                keep_setting(settings, name, "")
            return read_settings()
        try:
            _try_and_keep(choice, settings)
        except Refusal as refusal:
            print(refusal.text)
        else:
            return read_settings()


def _try_and_keep(choice: str, settings: Settings) -> None:
    if choice not in ("1", "2"):
        raise Refusal("Answer with 1, 2 or 3.")
    way, token = Way.FUNNEL if choice == "1" else Way.TUNNEL, ""
    print(_FUNNEL_STEPS if way is Way.FUNNEL else _TUNNEL_STEPS)
    if way is Way.TUNNEL:
        # The dashboard offers the token inside a command, of which it is the last word.
        *_, token = ["", *str(typer.prompt("Paste the token (it will not show)", hide_input=True)).split()]
        hostname = typer.prompt("The hostname, as in table.example.org").strip().lower()
        try:
            public = HttpUrl(f"https://{hostname.rpartition('://')[2]}")
        except ValidationError:
            raise Refusal(f"{quoted(hostname)} is no hostname.") from None
        settings = settings.model_copy(update={"tunnel_token": SecretStr(bare_token(token)), "public_url": public})
    print("Connecting…")
    address = address_by(way, settings, DEFAULT_PORT)
    for name, value in {"serve_with": way, "public_url": address, "tunnel_token": bare_token(token)}.items():
        keep_setting(settings, name, str(value))
    print(
        f"The site will be at {address} whenever you run “kodranni serve”.",
        "A new name may take ten minutes to be known.",
    )


def choose_a_second_folder(settings: Settings) -> None:
    synced = next((each for pattern in _SYNCED for each in sorted(Path.home().glob(pattern)) if each.is_dir()), None)
    suggested = settings.backup_copy or (synced and synced / "Kodranni backups")
    print("\nBackups are lost with this disk. They hold every secret of the game, so a copy needs a private place.")
    if suggested and typer.confirm(f"Keep a copy of each in {suggested}?", default=True):
        typed = str(suggested)
    else:
        typed = _asked_for_a_folder()
    while typed and (why := _why_unfit(folder := Path(typed).expanduser().absolute(), settings)):
        print(why)
        typed = _asked_for_a_folder()
    if typed or settings.backup_copy:
        keep_setting(settings, "backup_copy", str(folder) if typed else "")


def _asked_for_a_folder() -> str:
    typed: str = typer.prompt("A synced or removable folder for copies, or Enter for none", "", show_default=False)
    return typed.strip().strip("\"'“”‘’")


def _why_unfit(folder: Path, settings: Settings) -> str:
    if folder.is_relative_to(settings.home.absolute()):
        return "That lies in the data folder, and would be lost with it."
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        return f"{folder} cannot be written to: {error.strerror}."
    return ""

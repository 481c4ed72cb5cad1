"""What the operator sets, in KODRANNI_* variables or a .env file."""

import difflib
import os
import re
from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import Annotated, NamedTuple
from urllib.parse import urlsplit

import platformdirs
from dotenv import dotenv_values, set_key
from pydantic import AfterValidator, BeforeValidator, Field, HttpUrl, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from domain.core.engine import Refusal

DEFAULT_PORT = 8742
PREFIX = "KODRANNI_"


class Way(StrEnum):
    """To a public address."""

    TUNNEL = "tunnel"
    FUNNEL = "funnel"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        str_strip_whitespace=True,
    )

    home: Path = Field(default_factory=lambda: platformdirs.user_data_path("kodranni", appauthor=False))
    database_url: SecretStr | None = None
    discord_token: SecretStr | None = None
    fluxer_token: SecretStr | None = None
    fluxer_api_url: HttpUrl | None = None
    public_url: HttpUrl | None = None
    serve_with: Annotated[Way, BeforeValidator(str.lower)] | None = None
    tunnel_token: SecretStr | None = None
    backup_copy: Annotated[Path, AfterValidator(Path.expanduser)] | None = None
    backups_kept: int = Field(default=10, ge=0, le=1000)
    ai_model: str = ""
    ai_key: SecretStr | None = None
    ai_url: HttpUrl | None = None
    ai_seconds: float = Field(default=180, gt=0, le=1800)
    ai_tokens_a_day: int = Field(default=1_000_000, ge=0)
    image_model: str = ""
    image_key: SecretStr | None = None
    image_url: HttpUrl | None = None
    speech_model: str = ""
    speech_voice: str = "alloy"
    hearing_model: str = ""
    speech_key: SecretStr | None = None
    speech_url: HttpUrl | None = None

    def token_for(self, platform: str) -> str:
        token: SecretStr | None = getattr(self, f"{platform}_token")
        return bare_token(token.get_secret_value()) if token else ""

    @property
    def database(self) -> str:
        return self.database_url.get_secret_value() if self.database_url else ""

    @property
    def fluxer_api(self) -> str | None:
        return str(self.fluxer_api_url) if self.fluxer_api_url else None

    @property
    def file(self) -> Path:
        """Where `setup` keeps tokens, so that they are found from any folder."""
        return self.home / ".env"

    @property
    def ambience(self) -> Path:
        """The folder of the host's audio files."""
        return self.home / "ambience"

    @property
    def site(self) -> str | None:
        return str(self.public_url).rstrip("/") if self.public_url else None


class Stray(NamedTuple):
    """A variable that starts as a setting does, and is none."""

    name: str
    meant: str | None

    def __str__(self) -> str:
        guess = f" Did you mean {self.meant}?" if self.meant else ""
        return f"{self.name} is no setting of Kodranni’s, and has no effect.{guess}"


def stray_settings() -> list[Stray]:
    known = [f"{PREFIX}{name.upper()}" for name in Settings.model_fields]
    files = (dotenv_values(file, encoding="utf-8-sig") for file in (read_settings().file, ".env"))
    strays = {name for name in map(str.upper, chain(os.environ, *files)) if name.startswith(PREFIX)} - set(known)
    return [Stray(name, next(iter(difflib.get_close_matches(name, known, 1, 0.75)), None)) for name in sorted(strays)]


def bare_token(pasted: str) -> str:
    return pasted.strip().strip("\"'“”‘’").removeprefix("Bot ")


def is_loopback(url: str) -> bool:
    """Such an address leads each reader to their own machine, so it is never posted to chat."""
    host = urlsplit(url).hostname or ""
    return bool(re.fullmatch(r"(.*\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|::1?", host))


def read_settings() -> Settings:
    try:
        return Settings(_env_file=(Settings().file, ".env"))  # type: ignore[call-arg]
    except ValidationError as invalid:
        problem = invalid.errors()[0]
        raise Refusal(f"KODRANNI_{str(problem['loc'][0]).upper()} is not usable: {problem['msg']}.") from None
    except UnicodeDecodeError:
        raise Refusal("The .env file is not UTF-8. Save it as UTF-8 and try again.") from None


def keep_setting(settings: Settings, name: str, value: str) -> None:
    try:
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        settings.file.touch(mode=0o600)
        settings.file.chmod(0o600)
        set_key(settings.file, f"{PREFIX}{name.upper()}", value)
    except OSError as error:
        raise Refusal(f"{settings.file} could not be written: {error.strerror}.") from None

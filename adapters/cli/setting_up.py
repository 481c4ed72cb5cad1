"""`kodranni setup`: from nothing to a bot in a server, with a first campaign."""

import sys
from contextlib import suppress
from typing import Annotated

import typer
from pydantic import HttpUrl, SecretStr, ValidationError

from adapters.cli.assisting import check_model
from adapters.cli.common import opened_campaigns
from adapters.cli.platforms import PLATFORMS, check_token, where_to_get_a_token
from adapters.cli.setting_up_the_host import choose_a_second_folder, choose_an_address
from domain.core.engine import Refusal
from services.chat.checkup import Checkup
from services.commands.founding import found, slug_for
from services.delivery.bindings import issue_code
from services.registry import SYSTEMS
from services.runtime.settings import Settings, bare_token, keep_setting, read_settings
from services.store.ledger import slugs

_BINDING = {
    "discord": "/bind role:@Storyteller code:{code}",
    "fluxer": "!bind @Storyteller code:{code}",
}


def setup(
    name: Annotated[str, typer.Option(help="The name of your first campaign.")] = "",
    system: Annotated[str, typer.Option(help="Its rule system.")] = SYSTEMS.default.name,
    prompt: Annotated[
        bool | None,
        typer.Option(help="Without prompts, tokens come from the KODRANNI_* variables.", show_default=False),
    ] = None,
) -> None:
    """Set up a bot and a first campaign, step by step."""
    settings, rules = read_settings(), SYSTEMS.named(system)
    asks = sys.stdin.isatty() if prompt is None else prompt
    bots = {platform: bot for platform in PLATFORMS if (bot := _bot(platform, settings, asks=asks))}
    with opened_campaigns() as campaigns:
        known = slugs(campaigns.database)
        if asks and not name:
            name = typer.prompt("\nWhat is your campaign called?", default=known[0] if known else "Our campaign")
        if not (name or known):
            raise Refusal("Name your first campaign, with --name.")
        slug = slug_for(name) if name else known[0]
        if slug not in known:
            found(campaigns.database, slug, name, rules)
        _model(settings, asks=asks)
        if asks:
            with suppress(typer.Abort):
                settings = choose_an_address(settings)
                choose_a_second_folder(settings)
        steps = []
        for platform, bot in bots.items():
            steps.append(f"Add {bot.bot} to your {platform.capitalize()} server: {bot.invite}")
        flags = (
            "" if settings.serve_with else "\n   Add --lan for phones in the room, or --tunnel for players anywhere."
        )
        steps.append(f"Run: kodranni serve{flags}")
        for platform in bots:
            line = _BINDING[platform].format(code=issue_code(campaigns.database, slug))
            steps.append(
                f"Make a Storyteller role, give it to yourself, and within an hour type in your channel: {line}"
            )
    print(f"\nThe campaign “{slug}” is ready. Next:", *(f"{n}. {step}" for n, step in enumerate(steps, 1)), sep="\n")
    print("If anything is amiss, “kodranni doctor” says how to mend it.")


def _bot(platform: str, settings: Settings, *, asks: bool) -> Checkup | None:
    token, title = settings.token_for(platform), platform.capitalize()
    if not token:
        if not (asks and typer.confirm(f"Will you play on {title}?", default=platform == PLATFORMS[0])):
            return None
        print(where_to_get_a_token(platform))
    while True:
        question = "Paste the token (it will not show), or press Enter to skip"
        if not (token := token or bare_token(typer.prompt(question, "", hide_input=True, show_default=False))):
            return None
        try:
            bot = check_token(platform, token, settings)
        except Refusal as refusal:
            if not asks:
                raise
            print(refusal.text)
            token = ""
        else:
            keep_setting(settings, f"{platform}_token", token)
            if platform == "fluxer" and settings.fluxer_api:
                keep_setting(settings, "fluxer_api_url", settings.fluxer_api)
            print(f"{title} knows the token as {bot.bot}. It is kept in {settings.file}")
            return bot


def _model(settings: Settings, *, asks: bool) -> None:
    """It comes last and is declined by default, as the game needs none. An input that has ended declines it too."""
    if not settings.ai_model:
        try:
            if not (asks and typer.confirm("\nDo you want an AI assistant? It is optional.", default=False)):
                return
        except typer.Abort:
            return
        settings = _asked_for_a_model(settings)
    try:
        print(check_model(settings))
    except Refusal as refusal:
        print(f"{refusal.text}\nThe model is not kept. Run “kodranni setup” again when that is mended.")
        return
    key = settings.ai_key.get_secret_value() if settings.ai_key else ""
    for name, value in {"ai_model": settings.ai_model, "ai_url": str(settings.ai_url or ""), "ai_key": key}.items():
        keep_setting(settings, name, value)


def _asked_for_a_model(settings: Settings) -> Settings:
    print("For a model on your own machine, give its server’s address. Ollama’s is http://localhost:11434/v1")
    url = typer.prompt("The address, or Enter for OpenAI or Anthropic", "", show_default=False, value_proc=_address)
    name = typer.prompt("The model’s name" if url else "The model, as openai:NAME or anthropic:NAME").strip()
    key = typer.prompt("Its key (it will not show), or Enter if it needs none", "", hide_input=True, show_default=False)
    return settings.model_copy(update={"ai_model": name, "ai_url": url, "ai_key": SecretStr(bare_token(key))})


def _address(typed: str) -> HttpUrl | None:
    try:
        return HttpUrl(typed.strip()) if typed.strip() else None
    except ValidationError:
        raise typer.BadParameter("An address starts with http:// or https://") from None

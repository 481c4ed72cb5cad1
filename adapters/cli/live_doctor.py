"""`kodranni doctor --live`. Its questions go to standard error, so that standard output is a report fit to paste."""

import platform as platform_facts
import re
import sys
from functools import partial
from importlib.metadata import version

import typer

from adapters.cli.platforms import PLATFORMS, check_token, try_channel
from domain.core.engine import Refusal
from services.runtime.settings import Settings

_AGREEMENT = (
    "The bot will post a few trial messages there, make a webhook, and send you a direct message, and then remove them "
    "and the line that you type. No campaign is touched. Go on?"
)


def try_live(settings: Settings) -> None:
    if not (platforms := [each for each in PLATFORMS if settings.token_for(each)]):
        raise Refusal("There is no token to try. “kodranni setup” adds one.")
    is_well = True
    print(f"Kodranni {version('kodranni')}, Python {platform_facts.python_version()}, {platform_facts.system()}")
    for platform in platforms:
        title, token = platform.capitalize(), settings.token_for(platform)
        check_token(platform, token, settings)
        question = f"Paste the link or the id of a {title} channel to try, or press Enter to skip"
        if not (typed := typer.prompt(question, "", show_default=False, err=True).strip()):
            continue
        if not (place := re.fullmatch(r"(?:.*/channels/\d+/|<#)?(\d{1,20})[/>]?(?:/\d+)?", typed)):
            raise Refusal("That is no channel. Right-click the channel, and choose Copy Link.")
        if typer.confirm(_AGREEMENT, err=True):
            for finding in try_channel(
                platform, token, settings, place[1], partial(print, file=sys.stderr, flush=True)
            ):
                is_well &= not finding.answer
                print(
                    f"MEND  {title}: {finding.what}. {finding.answer}. {finding.cure}"
                    if finding.answer
                    else f"ok    {title}: {finding.what}"
                )
    if not is_well:
        raise Refusal("Something needs mending: see the lines marked MEND. They hold no token, name or id.")

"""`dice`, `table` and `book`."""

import json
import secrets
from pathlib import Path
from typing import Annotated

import typer

from adapters.cli.common import Slug, contents_of, opened_campaigns
from domain.table.fields import clean, text_of
from domain.table.refusal import Refusal
from domain.table.values import Order
from domain.tools.expressions import FACES, outcome_of, result_of
from domain.tools.listings import LARGEST_FILE, check_size
from domain.tools.tables import AddDeck, AddTable, TableSet
from services.commands.intents import Caller, Ordered
from services.panels import dispatch
from services.runtime.open_campaigns import system_dice
from services.site.edition import Edition
from services.tools.dice_cards import dice_blocks, dice_data
from services.tools.table_cards import entry_facts


def dice(
    expression: Annotated[list[str], typer.Argument(help="Such as 4d6kh3.", metavar="EXPRESSION")],
    faces: Annotated[str, typer.Option(help="Dice thrown by hand, as 3,5,1.")] = "",
    as_json: Annotated[bool, typer.Option("--json", help="Answer in JSON, with the result under “total”.")] = False,
) -> None:
    """Roll a dice expression, outside any campaign."""
    total, handfuls, is_a_count = outcome_of(clean(" ".join(expression)), system_dice, FACES.listed_in(faces))
    if as_json:
        print(json.dumps(dice_data(total, handfuls)))
    else:
        print(result_of(total, is_a_count=is_a_count), *dice_blocks(handfuls), sep="\n")


def table(
    slug: Slug,
    name: Annotated[str, typer.Argument(help="What the table is called.")],
    file: Path,
    deck: Annotated[bool, typer.Option("--deck", help="Make a deck of it.")] = False,
) -> None:
    """Add a random table or a deck from a text file, and print it as it was read."""
    check_size(len(data := contents_of(file, LARGEST_FILE)))
    order = Order((AddDeck if deck else AddTable).name, {"name": name, "entries": text_of(data)})
    with opened_campaigns() as campaigns:
        campaign = campaigns.open(slug)
        answer = dispatch.take(campaign, Caller(campaign.storyteller, secrets.token_hex(16)), Ordered(order))
    if not (answer.action and isinstance(event := answer.action.lead, TableSet)):
        raise Refusal(answer.objection)
    print(event.told(), *entry_facts(event.listing.entries), sep="\n")


def book(slug: Slug) -> None:
    """Print a campaign's public story as a Markdown book."""
    with opened_campaigns() as campaigns:
        print(Edition(campaigns.open(slug)).book(), end="")

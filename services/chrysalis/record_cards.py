"""Records as cards, for chat and for a member's own page of the intranet."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated

from domain.chrysalis.filing import EditRecord, FileRecord, RecordChanged, RecordFiled, RemoveRecord
from domain.chrysalis.hacking import Alerted, Hack, Hacked, todays_attempt
from domain.chrysalis.records import RECORDS, Record, may_change, may_read, records
from domain.chrysalis.restricting import RestrictRecord, Unlocked, UnlockRecord, UnrestrictRecord
from domain.table.campaign import PREFERENCES
from domain.table.cast import persona
from domain.table.commands import Form
from domain.table.context import Context
from domain.table.fields import Pick
from domain.table.prose import listed
from domain.table.state import Game
from domain.table.values import Named
from projections.chrysalis.pages import filed
from projections.site import Page
from services.cards.card_set import CardSet
from services.cards.model import Block, Button, Card, Fact, Style, Tone, opens, runs
from services.chrysalis.roll_cards import sums
from services.commands.intents import Caller
from services.commands.links import way_in
from services.commands.queries import Query
from services.runtime.campaign import Campaign
from services.systems.system import MemberPage

RECORDS_LISTED = 15
RECORDS_TO_A_PAGE = 30

CARDS = CardSet()


def record_card(context: Context, record: Record) -> Card:
    reader, number = persona(context), record.number
    if may_read(context, record, reader) or may_change(context, record):
        return replace(
            _readable(context.game, record, _restriction(context, record)), buttons=tuple(_changes(context, record))
        )
    attempt = todays_attempt(context, reader, record.named) if reader else None
    zone = context.game[PREFERENCES].time_zone
    if attempt and attempt.taken:
        return _readable(context.game, attempt.taken, [f"A hacked copy. It lasts until midnight in {zone}."])
    if attempt:
        return Card(
            f"Secure Record {number}",
            (f"Today’s attempt failed. The next comes at midnight in {zone}.",),
            tone=Tone.GRAVE,
        )
    return Card(
        f"Secure Record {number}",
        buttons=(runs("Attempt bypass", Hack, Style.DANGER, record=record.named),),
        tone=Tone.GRAVE,
    )


def _readable(game: Game, record: Record, remarks: Sequence[Block]) -> Card:
    number, title, text, author = filed(game, record)
    return Card(title, (text, Fact(f"Record {number}", f"by {author}"), *remarks))


def _restriction(context: Context, record: Record) -> list[Block]:
    if (restriction := record.restriction) is None:
        return []
    readers = listed(["its author", *restriction.readers, *(f"every {role}" for role in restriction.roles)])
    return [
        Fact("Restricted", f"to {readers}, at difficulty {restriction.difficulty}")
        if may_change(context, record)
        else "Restricted."
    ]


def _changes(context: Context, record: Record) -> list[Button]:
    forms: dict[str, type[Form]] = {
        "Edit": EditRecord,
        "Restrict": RestrictRecord,
        **({"Open to all": UnrestrictRecord, "Unlock for someone": UnlockRecord} if record.restriction else {}),
        "Remove": RemoveRecord,
    }
    allowed = {
        label: form for label, form in forms.items() if form.allows(context.actor) and may_change(context, record)
    }
    return [opens(label, form, record=record.named) for label, form in allowed.items()]


class ReadRecord(Query, command="record read", example="record read 1"):
    """Read a record, if you may."""

    screened = True
    record: Annotated[Named, Pick("record", records(), bare=True)]

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        return record_card(context, context.game[RECORDS][self.record.id])


class ListRecords(Query, command="record list", aliases=("records",)):
    """See the newest records on the intranet."""

    screened = True

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        newest = records()(context)[:RECORDS_LISTED]
        body: tuple[Block, ...] = (
            *(Fact(each.aliases[0], each.label) for each in newest),
            *way_in("records", campaign, caller),
        )
        buttons = [runs(each.label, ReadRecord, record=each.value) for each in newest]
        title = "Records" if newest else "No record has been filed."
        return Card(title, body, buttons=(*buttons, opens("File a record", FileRecord)))


def _read(record: Named, game: Game) -> tuple[Button, ...]:
    return (runs("Read it", ReadRecord, Style.PRIMARY, record=record),) if record.id in game[RECORDS] else ()


@CARDS.leads_to.register
def _filed(event: RecordFiled, game: Game) -> Sequence[Button]:
    return _read(event.record.named, game)


@CARDS.leads_to.register
def _changed(event: RecordChanged, game: Game) -> Sequence[Button]:
    return _read(event.record, game)


@CARDS.decorate_card.register
def _of_a_record(event: Alerted | Unlocked, card: Card, game: Game) -> Card:
    return replace(card, buttons=_read(event.record, game))


@CARDS.decorate_card.register
def _hack(event: Hacked, card: Card, game: Game) -> Card:
    outcome = "The copy lasts until midnight." if event.succeeds else "Whoever restricted it is told of an attempt."
    roll = {"face": event.die.face, "total": event.die.total, "difficulty": event.difficulty, "success": event.succeeds}
    return replace(
        card,
        body=(Fact(f"Hacking, against {event.difficulty}", sums(event.die)), outcome),
        tone=Tone.GOOD if event.succeeds else Tone.GRAVE,
        data={"roll": roll},
    )


@CARDS.next_step.register
def _copy(event: Hacked, context: Context) -> Card | None:
    """The roll and the copy come together, to save a tap."""
    attempt = todays_attempt(context, event.character, event.record)
    if not (event.veil and attempt and attempt.taken):
        return None
    roll = Fact(f"Hacking, against {event.difficulty}", sums(event.die))
    return _readable(context.game, attempt.taken, [roll, "A hacked copy. It lasts until midnight."])


def _page(context: Context, query: Mapping[str, str]) -> Page:
    before = int(query["before"][:9]) if query.get("before", "").isdecimal() else None
    older = [each for each in context.game[RECORDS].values() if before is None or each.number < before][::-1]
    shown = {
        "cards": [record_card(context, each) for each in older[:RECORDS_TO_A_PAGE]],
        "before": older[RECORDS_TO_A_PAGE - 1].number if len(older) > RECORDS_TO_A_PAGE else None,
        "actions": [opens("File a record", FileRecord, Style.PRIMARY)],
        "actor": context.actor,
        "reader": persona(context),
    }
    return Page("Records", "chrysalis/records.html", shown)


RECORDS_PAGE = MemberPage("Records", _page, lambda game, actor: True)

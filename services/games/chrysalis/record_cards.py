"""Records as cards, for chat and for a member's own page of the intranet."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated

from domain.core.campaign import PREFERENCES
from domain.core.cast import persona
from domain.core.commands import CommandSpec
from domain.core.engine import Context, Frozen, Game, Named
from domain.core.fields import Pick
from domain.core.wording import listed
from domain.games.chrysalis.filing import EditRecord, FileRecord, RecordChanged, RecordFiled, RemoveRecord
from domain.games.chrysalis.hacking import Alerted, Hack, Hacked, todays_attempt
from domain.games.chrysalis.records import RECORDS, records
from domain.games.chrysalis.restricting import RestrictRecord, Unlocked, UnlockRecord, UnrestrictRecord
from projections.site import Page
from services.cards.card_set import CardSet
from services.cards.model import Block, Button, Card, Fact, Style, Tone, opens, runs
from services.commands.intents import Caller
from services.commands.links import issue_sign_in, sign_in_links
from services.commands.queries import Query
from services.games.chrysalis.record_views import Access, Contents, RecordView, contents_of, may_open, view_of
from services.games.chrysalis.roll_cards import sums
from services.runtime.campaign import Campaign
from services.systems.system import MemberPage

RECORDS_LISTED = 15
RECORDS_TO_A_PAGE = 30

CARDS = CardSet()


def _record_card(view: RecordView, context: Context) -> Card:
    zone = context.game[PREFERENCES].time_zone
    if view.contents is None:
        card = Card(_secure_title(view.number), tone=Tone.GRAVE)
        if view.access is Access.HACK_FAILED:
            return replace(card, body=(f"Today’s attempt failed. The next comes at midnight in {zone}.",))
        return replace(card, buttons=(runs("Attempt bypass", Hack, Style.DANGER, record=view.record),))
    if view.access is Access.HACKED:
        return _readable(view.number, view.contents, [f"A hacked copy. It lasts until midnight in {zone}."])
    return replace(_readable(view.number, view.contents, _restriction(view)), buttons=_changes(view, context))


def _secure_title(number: int) -> str:
    return f"Secure Record {number}"


def _readable(number: int, contents: Contents, remarks: Sequence[Block]) -> Card:
    return Card(contents.title, (contents.text, Fact(f"Record {number}", f"by {contents.author}"), *remarks))


def _restriction(view: RecordView) -> list[Block]:
    if (clearance := view.clearance) is None:
        return ["Restricted."] if view.is_restricted else []
    readers = listed(["its author", *clearance.readers, *(f"every {role}" for role in clearance.roles)])
    return [Fact("Restricted", f"to {readers}, at difficulty {clearance.difficulty}")]


def _changes(view: RecordView, context: Context) -> tuple[Button, ...]:
    if not view.may_change:
        return ()
    specs: dict[str, type[CommandSpec]] = {
        "Edit": EditRecord,
        "Restrict": RestrictRecord,
        **({"Open to all": UnrestrictRecord, "Unlock for someone": UnlockRecord} if view.is_restricted else {}),
        "Remove": RemoveRecord,
    }
    return tuple(opens(label, spec, record=view.record) for label, spec in specs.items() if spec.allows(context.actor))


class ReadRecord(Query[RecordView], command="record read", example="record read 1"):
    """Read a record, if you may."""

    screened = True
    record: Annotated[Named, Pick("record", records(), bare=True)]

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> RecordView:
        return view_of(context, context.game[RECORDS][self.record.id])

    def card(self, result: RecordView, context: Context, campaign: Campaign, caller: Caller) -> Card:
        return _record_card(result, context)


class ListedRecord(Frozen):
    record: Named
    number: int
    title: str | None
    """None where the asker may not read it."""


class NewestRecords(Frozen):
    records: tuple[ListedRecord, ...]
    sign_in: str | None
    """A one-time link to the page of all records, for a person who asked in chat."""


class ListRecords(Query[NewestRecords], command="record list", aliases=("records",)):
    """See the newest records on the intranet."""

    button = "Records"
    screened = True

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> NewestRecords:
        newest = tuple(
            ListedRecord(record=each.named, number=each.number, title=each.title if may_open(context, each) else None)
            for each in reversed(list(context.game[RECORDS].values())[-RECORDS_LISTED:])
        )
        return NewestRecords(records=newest, sign_in=issue_sign_in("records", campaign, caller))

    def card(self, result: NewestRecords, context: Context, campaign: Campaign, caller: Caller) -> Card:
        titled = [(each, each.title or _secure_title(each.number)) for each in result.records]
        lines = [Fact(str(each.number), title) for each, title in titled]
        body: tuple[Block, ...] = (*lines, *sign_in_links(result.sign_in))
        buttons = [runs(title, ReadRecord, record=each.record) for each, title in titled]
        title = "Records" if result.records else "No record has been filed."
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
    contents = contents_of(context.game, attempt.taken)
    return _readable(attempt.taken.number, contents, [roll, "A hacked copy. It lasts until midnight."])


def _page(context: Context, query: Mapping[str, str]) -> Page:
    before = int(query["before"][:9]) if query.get("before", "").isdecimal() else None
    older = [each for each in context.game[RECORDS].values() if before is None or each.number < before][::-1]
    shown = {
        "cards": [_record_card(view_of(context, each), context) for each in older[:RECORDS_TO_A_PAGE]],
        "before": older[RECORDS_TO_A_PAGE - 1].number if len(older) > RECORDS_TO_A_PAGE else None,
        "actions": [opens("File a record", FileRecord, Style.PRIMARY)],
        "actor": context.actor,
        "reader": persona(context),
    }
    return Page("Records", "chrysalis/records.html", shown)


RECORDS_PAGE = MemberPage("Records", _page, lambda game, actor: True)

"""The next evening's card, the vote on when it is to be, and its calendar file."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from string import ascii_uppercase
from urllib.parse import urlencode

from domain.core.campaign import PREFERENCES
from domain.core.engine import Context, Frozen, Game
from domain.tools.evenings import (
    COMING,
    EVENINGS,
    LASTS,
    POLLS,
    VOTES,
    CallOffEvening,
    Coming,
    Evening,
    EveningEnded,
    EveningNears,
    EveningPlanned,
    Every,
    OpenPoll,
    PlanEvening,
    PollOpened,
    SayComing,
    Vote,
    next_evening,
    zone_of,
)
from services.cards.action_cards import with_members_named
from services.cards.card_set import CardSet
from services.cards.model import Block, Button, Card, Link, Members, Style, Tone, opens, runs, time_in
from services.commands.intents import Caller
from services.commands.links import live_links
from services.commands.queries import Query
from services.runtime.campaign import Campaign

CALENDAR_PAGE = "evening.ics"
CARDS = CardSet()


def _answers(number: int) -> tuple[Button, ...]:
    styles = {Coming.YES: Style.PRIMARY}
    signs = {Coming.YES: "👍", Coming.NO: "👎", Coming.MAYBE: "🤷"}
    return tuple(
        runs(each.title(), SayComing, styles.get(each, Style.PLAIN), answer=each, id=number)._replace(sign=signs[each])
        for each in Coming
    )


def _while_it_stands(card: Card, number: int, evening: Evening, game: Game) -> Card:
    repeats = (
        []
        if evening.every is Every.NEVER
        else [f"And every {evening.every} after it." if evening.at == evening.usual else "Only this once."]
    )
    answered = (
        Members(each.title(), tuple(m for m, answer in game[COMING].items() if answer is each)) for each in Coming
    )
    return replace(
        card,
        body=(*card.body, time_in(game, "When", evening.at), *repeats, *(each for each in answered if each.members)),
        buttons=(
            *_answers(number),
            runs("Calendar", ShowEvening)._replace(sign="📅"),
            opens("Move it", PlanEvening),
            opens("Call it off", CallOffEvening, id=number),
        ),
        tone=Tone.WAITING,
    )


@CARDS.decorate_card.register
def _evening(event: EveningPlanned | EveningEnded, card: Card, game: Game) -> Card:
    """A card that calls one evening off may plan the next."""
    if card.number and (evening := game[EVENINGS].get(card.number)):
        return _while_it_stands(card, card.number, evening, game)
    if isinstance(event, EveningPlanned):
        return replace(
            card, title="An earlier plan for an evening", body=(time_in(game, "It was for", event.evening.at),)
        )
    return card


@CARDS.data_of.register
def _when(event: EveningPlanned) -> Mapping[str, object]:
    return {"at": event.evening.at.isoformat()}


@CARDS.decorate_card.register
def _near(event: EveningNears, card: Card, game: Game) -> Card:
    number, evening = next_evening(game) or (0, None)
    buttons = _answers(number) if evening and evening.at == event.at else ()
    return replace(card, body=(time_in(game, "When", event.at),), buttons=buttons, calls_on=event.members)


def _letter(place: int) -> str:
    return ascii_uppercase[place]


@CARDS.decorate_card.register
def _poll(event: PollOpened, card: Card, game: Game) -> Card:
    if card.number not in game[POLLS]:
        return replace(card, body=("The vote is over.",))
    body, votes, plans = list[Block](), list[Button](), list[Button]()
    for place, at in enumerate(event.times):
        body += [
            time_in(game, _letter(place), at),
            Members("Can", tuple(m for m, times in game[VOTES].items() if place in times)),
        ]
        votes.append(
            runs(f"I can: {_letter(place)}", Vote, Style.PRIMARY, also=place, id=card.number)._replace(
                sign=chr(ord("🇦") + place)
            )
        )
        plans.append(runs(f"Settle on {_letter(place)}", PlanEvening, when=at.isoformat()))
    none = runs("None of them", Vote, id=card.number)._replace(sign="👎")
    return replace(card, body=tuple(body), buttons=(*votes, none, *plans), tone=Tone.WAITING)


def unanswered_evening(context: Context) -> list[Card]:
    game, actor = context.game, context.actor
    number, evening = next_evening(game) or (0, None)
    if evening is None or evening.at < context.now or actor.member in game[COMING] or actor.storyteller:
        return []
    when = time_in(game, "When", evening.at)
    return [
        Card(
            f"Are you coming on {evening.at.astimezone(zone_of(game)):%A}?",
            (when,),
            buttons=_answers(number),
            tone=Tone.WAITING,
        )
    ]


def calendar_file(campaign: Campaign) -> bytes | None:
    """One evening, and not its series, so that a calendar shows nothing that may yet be moved."""
    import icalendar

    number, evening = next_evening(campaign.game) or (0, None)
    if evening is None:
        return None
    entry = icalendar.Event()
    entry.add("uid", f"{campaign.slug}-{evening.serial}@kodranni")
    entry.add("sequence", number)
    entry.add("summary", campaign.censored(campaign.game[PREFERENCES].name))
    entry.add("dtstamp", campaign.clock())
    entry.add("dtstart", evening.at.astimezone(UTC))
    entry.add("dtend", evening.at.astimezone(UTC) + LASTS)
    calendar = icalendar.Calendar(version="2.0", prodid="-//Kodranni//EN")
    calendar.add_component(entry)
    return bytes(calendar.to_ical())


class NextEvening(Frozen):
    at: datetime | None
    every: Every = Every.NEVER
    answers: dict[str, Coming]


class ShowEvening(Query[NextEvening], command="session next"):
    """See when the next evening is and who is coming, and put it in your calendar."""

    button = "The next evening"

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> NextEvening:
        game, (_, evening) = context.game, next_evening(context.game) or (0, None)
        if evening is None:
            return NextEvening(at=None, answers={})
        answers = {context.people.get(member, "A member"): answer for member, answer in game[COMING].items()}
        return NextEvening(at=evening.at.astimezone(zone_of(game)), every=evening.every, answers=answers)

    def card(self, result: NextEvening, context: Context, campaign: Campaign, caller: Caller) -> Card:
        if (planned := next_evening(context.game)) is None:
            return Card(
                "No evening is planned.", buttons=(opens("Plan it", PlanEvening), opens(OpenPoll.button, OpenPoll))
            )
        card = with_members_named(_while_it_stands(Card("The next evening"), *planned, context.game), context)
        start, name = planned[1].at.astimezone(UTC), context.game[PREFERENCES].name
        entry = {
            "action": "TEMPLATE",
            "text": name,
            "dates": "/".join(f"{each:%Y%m%dT%H%M%SZ}" for each in (start, start + LASTS)),
        }
        # The host's laptop may be off by the time that someone follows a link, and the second needs no host.
        links = (
            *live_links("The calendar file", CALENDAR_PAGE, campaign, caller),
            Link("Or add it to Google Calendar", f"https://calendar.google.com/calendar/render?{urlencode(entry)}"),
        )
        return replace(
            card, body=(*card.body, *links), buttons=tuple(each for each in card.buttons if each.label != "Calendar")
        )

"""An action's card: its events' sentences, plus whatever the rule system adds for its first event."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from domain.core.actions import Action
from domain.core.asides import Aside, in_the_open
from domain.core.cast import CHARACTERS, CharacterEvent, current, players_of
from domain.core.commands import CommandSpec
from domain.core.engine import Context, Game, Principal, RevertPolicy, numbered, order, tell
from domain.core.letters import Letter
from domain.core.requests import Requested
from domain.core.revert import REVERTED, Revert
from domain.core.roll_secrecy import HIDDEN, Reveal, Throw
from domain.core.wording import listed
from domain.tools.story.taking_back import LineDeleted, LineEdited
from domain.tools.story.talk import Said
from services.cards.card_set import CardSet
from services.cards.controls import CommandControl
from services.cards.model import MORE, Block, Button, Card, Fact, Gauge, Members, Picture, Style, Tone, opens, runs
from services.cards.request_cards import request_card

MOST_LINES = 24
MOST_LEADS = 4
MORE_COMMAND = "more"


@dataclass(frozen=True)
class ActionCards:
    cards: CardSet
    specs: Mapping[str, type[CommandSpec]]

    def card_for(self, action: Action, context: Context) -> Card:
        """As it reads now: a request shows its decision, a Tide its marker, and a reverted action is struck through."""
        game, lead = context.game, action.lead
        title, *lines = tell(action.events, context.people) or [""]
        if len(lines) > MOST_LINES:
            lines[MOST_LINES - 1 :] = [f"And {len(lines) - MOST_LINES + 1} more changes, which the sheets show."]
        leads = dict.fromkeys(each for event in action.events for each in self.cards.leads_to(event, game))
        choices, others = [e for e in leads if e.is_in_hand], [e for e in leads if not e.is_in_hand][:MOST_LEADS]
        data = {key: value for event in reversed(action.events) for key, value in self.cards.data_of(event).items()}
        card = Card(title, tuple(lines), buttons=(*choices, *others), number=action.number, at=action.at, data=data)
        if isinstance(lead, Requested):
            card = request_card(lead, card, context, self.specs)
        else:
            card = self.cards.decorate_card(lead, card, game)
        if any(isinstance(each, Members) for each in card.body):
            card = with_members_named(card, context)
        if action.number in game[REVERTED]:
            return replace(card, reverted=True, buttons=(), more=(), tone=Tone.PLAIN, calls_on=(), picture=None)
        if isinstance(lead, Throw) and lead.veil:
            card = _hidden(card, action.number, game)
        last_of_each_kind = {type(event): event for event in action.events}.values()
        card = _showing(card, [block for event in last_of_each_kind for block in self.cards.shows(event, game)])
        buttons = (*card.buttons, *_revert(action, game))
        return replace(card, buttons=buttons) if action.audience is not None else _uncrowded(card, buttons)

    def letter_card(self, letter: Letter, game: Game) -> Card:
        """It shows the letter's own event, and nothing else that its action did."""
        events = letter.event.events if isinstance(letter.event, Aside) else (letter.event,)
        title, *lines = tell(events) or [""]
        card = self.cards.decorate_letter(events[0], Card(title, tuple(lines), number=letter.number), game)
        card = self.cards.decorate_card(events[0], card, game)
        return _hidden(card, letter.number, game) if isinstance(letter.event, Throw) else card


def is_shown(action: Action, actor: Principal) -> bool:
    """Whether it has a card for this reader. A draft's steps show on the draft itself, and an edit on its line."""
    is_a_draft_step = action.audience is not None and isinstance(action.lead, CharacterEvent)
    if isinstance(action.lead, LineEdited | LineDeleted) or (isinstance(action.lead, Said) and action.lead.is_deleted):
        return False
    return actor.sees(action.audience) and not is_a_draft_step


def with_members_named(card: Card, context: Context) -> Card:
    def named(block: Members) -> Fact:
        names = (
            context.people.get(each) or current(context.game, Principal(each)) or "a member" for each in block.members
        )
        return Fact(block.label, listed(sorted(map(str, names)), most=MOST_LINES) or "nobody yet")

    return replace(card, body=tuple(named(each) if isinstance(each, Members) else each for each in card.body))


def _showing(card: Card, blocks: Sequence[Block]) -> Card:
    if not blocks:
        return card
    picture = card.picture
    if gauge := next((each for each in blocks if isinstance(each, Gauge)), None):
        picture = picture or Picture("")
        picture = picture._replace(alt_text=f"{picture.alt_text} {gauge.description}".strip(), gauge=gauge)
    return replace(card, body=(*card.body, *blocks), picture=picture)


def _revert(action: Action, game: Game) -> list[Button]:
    is_out_of_reach = action.number < 0 and action.number not in (each.number for each in game.revertible)
    if is_out_of_reach or action.revert_policy not in (RevertPolicy.CHANGE, RevertPolicy.ROLL):
        return []
    cast, mentioned = game[CHARACTERS], {each for event in in_the_open(action.events) for each in event.mentions()}
    concerned = players_of(game, (cast[each] for each in sorted(mentioned) if each in cast))
    return [opens("Revert", Revert, id=action.number)._replace(meant_for=(action.actor, *concerned), is_seldom=True)]


def _uncrowded(card: Card, buttons: Sequence[Button]) -> Card:
    """Where players have buttons, the seldom used and the Storyteller's lesser ones go behind More."""
    lesser = [each for each in buttons if each.is_seldom or (each.storyteller_only and each.style is Style.PLAIN)]
    kept = [each for each in buttons if each not in lesser]
    if len(lesser) < 2 or all(each.storyteller_only for each in kept):
        return replace(card, buttons=tuple(buttons))
    more = Button("More", str(CommandControl(order(MORE_COMMAND, id=card.number))), sign=MORE)
    return replace(card, buttons=(*kept, more), more=tuple(lesser))


def _hidden(card: Card, number: int, game: Game) -> Card:
    """Only the buttons that its rule system has put in `more` work on a hidden roll."""
    if number not in game[HIDDEN]:
        return replace(card, buttons=(), more=())
    hint = f"Hidden. “reveal {numbered(number)[1:]}” shows it to the table."
    return replace(card, body=(*card.body, hint), buttons=(runs("Reveal", Reveal, id=number), *card.more), more=())

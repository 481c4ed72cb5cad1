"""The cards of checks and attacks: their dice, their JSON, and their odds before they are rolled."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from domain.core.asks import still_to_roll
from domain.core.cast import reader_for
from domain.core.engine import Context, Game, Named
from domain.core.roll_secrecy import Sight
from domain.core.wording import listed, signed
from domain.core.wording.phrases import as_percent
from domain.games.crawler.character.checks import Check, CheckAsked, Checked, Outcome, chance_of_success
from domain.games.crawler.character.making import Create, builds, kit_of
from domain.games.crawler.combat.attacking import Attacked, MakeAttack
from domain.games.crawler.combat.initiative import InitiativeRolled
from domain.games.crawler.combat.mob_turns import MobAttacked
from domain.games.crawler.core.bands import band_of
from domain.games.crawler.core.combat_stats import best_skill, chance_to_hit, check_bonus, damage_of, to_hit
from domain.games.crawler.core.dice import Blow, D20Roll
from domain.games.crawler.core.sheets import INSPIRED
from domain.games.crawler.core.stats import Skill
from domain.games.crawler.dungeon.floors import RoomEntered
from domain.games.crawler.dungeon.obstacles import Try, dc_for, obstacle_before
from domain.games.crawler.dungeon.quests import REWARDS, RewardOffered
from domain.tools.journal import FinishQuest
from services.cards.card_set import CardSet
from services.cards.model import Block, Button, Card, Die, Fact, Thrown, Tone, opens, runs, that_fit
from services.features.tools.ask_cards import ask_card

CARDS = CardSet()


def _d20(roll: D20Roll, against: str, *, counts: bool) -> Thrown:
    kept = roll.faces.index(roll.face)
    dice = tuple(Die(face, counts and place == kept) for place, face in enumerate(roll.faces))
    hand = ", by hand" if roll.by_hand else ""
    return Thrown(f"{roll.total} against {against} (d20 {signed(roll.modifier)}{hand})", dice)


def _dice_of(blow: Blow) -> list[Block]:
    thrown: list[Block] = [_d20(blow.roll, f"Evade {blow.evade}", counts=bool(blow.damage))]
    if damage := blow.damage:
        steps = [f"dice {signed(damage.bonus)}" if damage.bonus else "", f"less {blow.dr} DR" if blow.dr else ""]
        sums = ", ".join(filter(None, steps))
        label = f"{blow.dealt} damage ({sums})" if sums else f"{blow.dealt} damage"
        thrown.append(Thrown(label, tuple(Die(face, counts=True) for face in damage.faces)))
    return thrown


def _noted(note: str) -> list[Block]:
    return [Fact("For", note)] if note else []


@CARDS.decorate_card.register
def _attack(event: Attacked, card: Card, game: Game) -> Card:
    body = (*_noted(event.note), *_dice_of(event.blow), *card.body)
    return replace(card, title=event.outcome, body=body, tone=Tone.GOOD if event.blow.damage else Tone.PLAIN)


@CARDS.decorate_card.register
def _check(event: Checked, card: Card, game: Game) -> Card:
    tone = {Outcome.SUCCESS: Tone.GOOD, Outcome.PARTIAL: Tone.WAITING, Outcome.FAILURE: Tone.GRAVE}[event.outcome]
    dice = _d20(event.roll, f"DC {event.dc}", counts=event.outcome is not Outcome.FAILURE)
    return replace(card, title=event.headline, body=(*_noted(event.note), dice, *card.body), tone=tone)


@CARDS.decorate_card.register
def _asked(event: CheckAsked, card: Card, game: Game) -> Card:
    card, waiting = ask_card(event, card, game), still_to_roll(game, card.number or 0)
    holders = tuple(reader_for(game, who) for who in waiting if game[INSPIRED][who.id])
    if not holders or event.sight is not Sight.PUBLIC:
        return card
    inspired = runs("Roll with Inspiration", Check, asked=card.number, inspire=True, **event.wanted.values)
    first, *others = card.buttons
    return replace(card, buttons=(first, *that_fit([inspired._replace(meant_for=holders)]), *others))


def _sums(roll: D20Roll) -> dict[str, object]:
    return {"face": roll.face, "faces": list(roll.faces), "modifier": roll.modifier, "total": roll.total}


@CARDS.data_of.register
def _attack_data(event: Attacked | MobAttacked) -> Mapping[str, object]:
    blow = event.blow
    outcome = {"evade": blow.evade, "hit": bool(blow.damage), "critical": blow.is_critical, "damage": blow.dealt}
    return {"roll": _sums(blow.roll) | outcome}


@CARDS.data_of.register
def _check_data(event: Checked) -> Mapping[str, object]:
    return {"roll": _sums(event.roll) | {"dc": event.dc, "outcome": event.outcome.value}}


@CARDS.data_of.register
def _initiative_data(event: InitiativeRolled) -> Mapping[str, object]:
    return {"rolls": [{"name": who.name} | _sums(roll) for who, roll in zip(event.crawlers, event.rolls, strict=True)]}


@CARDS.foresee.register
def _foresee_attack(command: MakeAttack, context: Context) -> Sequence[Block]:
    command.rehearse(context)
    game, who = context.game, command.character
    attack, mob = command.chosen(game), band_of(game, who).living[command.mob]
    bonus = to_hit(game, who, attack)
    return [
        Fact("Rolls", f"d20 {signed(bonus)} against Evade {mob.evade}, for {damage_of(game, who, attack)}"),
        Fact("Odds", as_percent(chance_to_hit(bonus, mob.evade))),
    ]


def _odds(game: Game, who: Named, skill: Skill, dc: int, *, is_inspired: bool) -> list[Block]:
    bonus = check_bonus(game, who, skill)
    odds = chance_of_success(bonus, dc, 1 + is_inspired)
    return [Fact("Rolls", f"{skill.name}, d20 {signed(bonus)} against DC {dc}"), Fact("Odds", as_percent(odds))]


@CARDS.foresee.register
def _foresee_check(check: Check, context: Context) -> Sequence[Block]:
    check.rehearse(context)
    return _odds(context.game, check.character, check.chosen(context.game), check.dc, is_inspired=check.is_inspired)


@CARDS.foresee.register
def _foresee_try(command: Try, context: Context) -> Sequence[Block]:
    command.rehearse(context)
    game, who = context.game, command.character
    dc = dc_for(obstacle_before(band_of(game, who)), command.stat)
    return _odds(game, who, best_skill(game, who, command.stat), dc, is_inspired=command.is_inspired)


@CARDS.foresee.register
def _foresee_crawler(command: Create, context: Context) -> Sequence[Block]:
    command.rehearse(context)
    attacks, skills, _ = kit_of((card := builds(context.game)[command.build]).more)
    return [Fact(card.name, f"{card.text} {listed((*attacks, *skills))}.")]


@CARDS.shows.register
def _in_the_way(event: RoomEntered, game: Game) -> Sequence[Block]:
    return [Fact("In the way", str(event.spot.obstacle))] if event.spot.obstacle else ()


@CARDS.leads_to.register
def _quest(event: RewardOffered, game: Game) -> Sequence[Button]:
    """The engine closes a quest whose goal it can see."""
    is_open = not event.reward.goal and event.writing.id in game[REWARDS]
    return [opens("It is done", FinishQuest, quest=event.writing.named)] if is_open else []

"""What each side has left in a round: a crawler two actions and a reaction, and a mob its one attack."""

from domain.core.cast import CharacterEvent
from domain.core.engine import Collection, Frozen, Game, Named, Refusal
from domain.core.wording import Worded
from domain.games.crawler.core.bands import Band, Phase, band_of
from domain.games.crawler.core.effects import is_stunned
from domain.games.crawler.core.sheets import is_standing, require_standing
from domain.games.crawler.core.worlds import Tweak

ACTIONS = 2
DODGE_EVADE = 4
BRACE_DR = 2
RIPOSTE = "1d4"


class Stance(Worded):
    DODGE = "dodge", f"+{DODGE_EVADE} Evade"
    BRACE = "brace", f"+{BRACE_DR} DR"
    PARRY = "parry", f"{RIPOSTE} if it misses"
    INTERRUPT = "interrupt", "take an ally’s attackers"


class Reaction(Frozen):
    stance: Stance
    ward: Named | None = None
    """The ally whose attackers an interrupt draws."""


class Intent(Frozen):
    target: Named | None
    """None if it does something other than attack."""
    words: str = ""
    is_spent: bool = False


ACTIONS_SPENT = Collection("crawler-actions-spent", int, int, 0)
REACTIONS = Collection("crawler-reactions", int, Reaction)
INTENTS = Collection("crawler-intents", int, Intent)


def actions_left(game: Game, who: Named) -> int:
    if not is_standing(game, who):
        return 0
    actions = max(1, ACTIONS + band_of(game, who).tweak(Tweak.ACTIONS) - (1 if is_stunned(game, who) else 0))
    return max(0, actions - game[ACTIONS_SPENT][who.id])


def forget_the_round(band: Band) -> None:
    for each in (*band.crawlers, *band.mobs):
        for collection in (ACTIONS_SPENT, REACTIONS, INTENTS):
            if each.id in band.game[collection]:
                del band.game[collection][each.id]


def attacks_to_come(band: Band) -> dict[Named, Named]:
    """By mob, whom it has declared an attack on."""
    intents = ((mob, band.game[INTENTS].get(mob.id)) for mob in band.living)
    crawlers = {who.id: who for who in band.crawlers}
    aimed = ((mob, intent.target) for mob, intent in intents if intent and not intent.is_spent)
    return {mob: crawlers[target.id] for mob, target in aimed if target and target.id in crawlers}


def waited_for(band: Band) -> list[Named]:
    """The crawlers who have something to decide in this phase."""
    game, fight = band.game, band.fight
    if fight and fight.phase is Phase.REACTION:
        covered = {each.ward.id for each in game[REACTIONS].values() if each.ward} | set(game[REACTIONS])
        targets = attacks_to_come(band).values()
        return [who for who in band.standing if who in targets and who.id not in covered]
    return [who for who in band.crawlers if actions_left(game, who)] if fight and fight.is_the_crawlers_turn else []


class ActionsSpent(CharacterEvent, topic="crawler.actions-spent.1"):
    spent: int
    """In this round so far."""
    is_a_pass: bool = False

    def evolve(self, game: Game) -> None:
        game[ACTIONS_SPENT][self.character.id] = self.spent

    def told(self) -> str:
        return f"{self.character} does no more this round." if self.is_a_pass else ""


def an_action(game: Game, who: Named) -> ActionsSpent:
    """Refuses unless it is this crawler's time to act."""
    fight = band_of(game, who).the_fight()
    require_standing(game, who)
    if not fight.is_the_crawlers_turn:
        raise Refusal(
            f"It is phase {fight.phase.value}: {fight.phase.title.lower()}. Crawlers act in phase 5, or in phase 1 if "
            "they have the surprise."
        )
    if not actions_left(game, who):
        raise Refusal(f"{who} has no actions left in this round.")
    return ActionsSpent(character=who, spent=game[ACTIONS_SPENT][who.id] + 1)

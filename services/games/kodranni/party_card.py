"""The whole party at a glance, with the upkeep that it needs."""

from domain.core.cast import party
from domain.core.engine import Context, Frozen, Game, Named
from domain.games.kodranni.conflict.harm import Heal
from domain.games.kodranni.sheet.dying import DYING
from domain.games.kodranni.sheet.exertion import AwardExertion, Length, Rest, exertion_left
from domain.games.kodranni.sheet.foundations import Track, harm_of, most_exertion
from domain.games.kodranni.sheet.inventory import ARMOUR, SUPPLIES, Armour, Restock, Supply
from services.cards.model import Card, Fact, Style, opens
from services.commands.intents import Caller
from services.commands.queries import Query
from services.runtime.campaign import Campaign


class Condition(Frozen):
    character: Named
    exertion: int
    most_exertion: int
    harm: dict[Track, int]
    is_dying: bool
    armour: Armour
    food: int
    water: int

    def __str__(self) -> str:
        harm = ", ".join(f"{track} {points}" for track, points in self.harm.items()) or "unharmed"
        parts = [
            f"Exertion {self.exertion} of {self.most_exertion}",
            f"Dying: {harm}" if self.is_dying else harm,
            self.armour,
        ]
        return " · ".join([*map(str, parts), f"food {self.food}, water {self.water}"])


class Party(Frozen):
    characters: tuple[Condition, ...]


def condition_of(game: Game, who: Named) -> Condition:
    return Condition(
        character=who,
        exertion=exertion_left(game, who),
        most_exertion=most_exertion(game, who),
        harm=harm_of(game, who),
        is_dying=game[DYING][who.id],
        armour=game[ARMOUR][who.id],
        food=game[SUPPLIES.of(who)][Supply.FOOD],
        water=game[SUPPLIES.of(who)][Supply.WATER],
    )


class ShowParty(Query[Party], command="party"):
    """See everyone's Exertion, Harm, armour and days of supplies."""

    is_live = True

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Party:
        game = campaign.public_game()
        return Party(characters=tuple(condition_of(game, who) for who in party(game)))

    def card(self, result: Party, context: Context, campaign: Campaign, caller: Caller) -> Card:
        if not result.characters:
            return Card("No character is in play.")
        upkeep = (
            opens("A day’s march", Rest, Style.PRIMARY, length=Length.LONG, consume=True),
            opens("Rest", Rest),
            opens("Restock all", Restock, for_="all"),
            opens("Exertion", AwardExertion),
            *([opens("Heal", Heal)] if any(each.harm for each in result.characters) else []),
        )
        body = tuple(Fact(each.character.name, str(each)) for each in result.characters)
        return Card("The party", body, buttons=upkeep if context.actor.storyteller else ())

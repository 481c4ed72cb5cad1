"""A game of The Chaos, with Mara in the Keep and physical dice allowed."""

from domain.core.cast import party
from domain.games.chaos.adventure.encounters import encounter_in
from domain.games.chaos.choices import choices_for
from tests.support.table import Table

MARA = {
    "name": "Mara",
    "traits": {"STR": 12, "DEX": 9, "WIL": 14},
    "health": {"current": 7, "max": 7},
    "silver": 40,
    "weapon": 1,
    "armour": 1,
}


class ChaosTable(Table):
    def mara(self, line):
        return self.say("Mara", line)

    def thrown(self, line):
        """The JSON of Mara's roll."""
        return self.mara(line).posted.data["roll"]

    def meet(self, *, distance="3,3", surprise=6, grit="6,6", initiative="3,3", figures="health:9"):
        """Unless told otherwise it never wavers, and neither side has the start."""
        return self.st(f"encounter Wolf {figures} faces:{distance},{surprise},{grit},{initiative}")

    def stack(self, table, *cards):
        self.st(f"table add {table}\n" + "\n".join(f"- {card}" for card in cards))

    @property
    def foe(self):
        return encounter_in(self.game)

    @property
    def health(self):
        health = self.sheet("Mara").health
        return health.current, health.max

    @property
    def choices(self):
        return [each.label for each in choices_for(self.game, party(self.game)[0])]


def chaos_table(database, **sheet):
    table = ChaosTable(database, system="chaos")
    table.load(characters=[MARA | sheet])
    table.st("settings physical-dice:on")
    return table

"""A crawl with Mara and Bran, a person as game master, and physical dice allowed."""

from domain.core.cast import party
from domain.games.crawler.core.bands import Band
from domain.games.crawler.play.choices import choices_for
from services.api.reports import report_of
from tests.support.table import Table

MARA = {
    "name": "Mara",
    "level": 6,
    "hb": {"current": 10, "max": 10},
    "dr": 1,
    "evade": 12,
    "stats": {"STR": 14, "INT": 10, "CON": 12, "DEX": 16, "CHA": 8},
    "attacks": [{"name": "Axe", "ranks": 2, "stat": "STR", "damage": "1d8"}],
    "skills": [{"name": "Sneak", "ranks": 1, "stat": "DEX"}],
}
BRAN = {"name": "Bran", "attacks": [{"name": "Club", "damage": "1d6"}]}


class CrawlerTable(Table):
    def mara(self, line):
        return self.say("Mara", line)

    def thrown(self, line, who="Mara"):
        return report_of(self.say(who, line)).as_json()["roll"]

    def fight(self, *mobs, phase=5, surprise=""):
        """Returns the number of the fight's card."""
        for mob in mobs or ["Rat hb:20 evade:12"]:
            self.st(f"mob add {mob}")
        card = self.act("st", f"encounter start {surprise}")
        self.go_to(phase)
        return card

    def go_to(self, phase):
        while self.combat[1] != phase:
            self.st("phase")

    def next_round(self, phase=5):
        self.st("phase")
        self.go_to(phase)

    def stack(self, table, *cards):
        self.st(f"table add {table}\n" + "\n".join(f"- {card}" for card in cards))

    def hb(self, name="Mara"):
        snapshot = self.snapshot()
        return next(each.hb.current for each in (*snapshot.characters, *snapshot.mobs) if each.name == name)

    def items(self, name="Mara"):
        return [each.name for each in self.sheet(name).inventory]

    @property
    def combat(self):
        combat = self.snapshot().combat
        return combat and (combat.round, combat.phase)

    @property
    def band(self):
        return Band(self.game, 0)

    @property
    def choices(self):
        return [each.label for each in choices_for(self.game, party(self.game)[0])]


def crawler_table(database, *others, **sheet):
    table = CrawlerTable(database, system="crawler")
    table.load(characters=[MARA | sheet, *others])
    table.st("settings physical-dice:on")
    return table


def solo_table(database, *others, mode="solo", **sheet):
    """With no model."""
    table = crawler_table(database, *others, **sheet)
    table.campaigns.has_model = False
    table.campaigns.close_idle(0)
    table.campaign = table.campaigns.open("ford")
    table.st(f"settings ai:{mode}")
    return table

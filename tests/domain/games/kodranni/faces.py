"""Rolls told by their outcome, for tests in which the faces themselves do not matter."""

MARK, FAILURE = 5, 4


def showing(marks, failures=0):
    return [MARK] * marks + [FAILURE] * failures


def shown(answer):
    """A roll as its card gives it to scripts: pool, tier, faces, marks, omen and margin."""
    return answer.posted.data["roll"]


def npc(table, marks, line="", *, name="Wolf", omen=10):
    """An NPC rolls so many Marks, and one failure."""
    return table.roll("st", f"npc {name} foundation:{marks + 1} {line}", faces=showing(marks, 1), omen=omen)


def number(answer):
    return answer.action.number

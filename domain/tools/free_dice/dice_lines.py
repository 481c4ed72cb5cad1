"""What people type around the dice notation: notes, several rolls, saved rolls in a sum, and advantage."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from domain.core.engine import Code, Refusal
from domain.core.wording import quoted
from domain.dice.dialects import LABEL
from domain.dice.grammar import LONGEST, is_an_expression
from domain.dice.spellings import DICE, in_our_notation, with_our_dice
from domain.dice.tree import Misroll
from domain.tools.free_dice.expressions import Misread, checked

MOST_ROLLS = 20
MOST_CUTS = 12
"""How many of a line's words are tried as the start of its note."""

_REPEAT = re.compile(r"([0-9]{1,9}) ?[x×#] ?(?=[0-9]*[^\W\d]|\()", re.IGNORECASE)
_EDGE_FIRST = re.compile(r"(?:(?:with|at) )?(adv|dis)(?:antage|advantage|adv)?\b[ ,.:]*", re.IGNORECASE)
_EDGE_LAST = re.compile(r" (?:(adv|dis)|(?:with|at) (adv|dis)(?:antage|advantage)?)\.?$", re.IGNORECASE)
_ONE_D20 = re.compile(r"1?d20(?= ?(?:[-+−<>≥≤]|$))")
# A note must not swallow what was meant to change the roll.
_NOTATION = re.compile(
    r"""
      ^[-+−–*/×÷<>=≥≤!()\[\]{}0-9%]
    | ^(?:k[hl]?|d[hl]?|r[ro]?|xo?|e|c[sf]|min?|max?)(?:[0-9<>=(]|\ [0-9]|$)
    | ^(?:plus|minus|times|twice|doubled?|half|halved|drop|keep|reroll|explod|highest|lowest)\w*\b(?!\ the\ )
    | [-+−*]\ ?[0-9]+(?:\ |$)(?<![0-9]-[0-9])
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Wanted(NamedTuple):
    expression: str
    saved_as: str = ""
    note: str = ""


def read_line(text: str, saved: Mapping[str, str]) -> Sequence[Wanted]:
    """`saved` holds expressions by their names."""
    if len(text) > LONGEST or is_an_expression(text):
        return [Wanted(checked(text))]
    rolls: list[Wanted] = []
    text, remark = _without_its_remark(text)
    for part in _parts(text):
        repeat = _REPEAT.match(part)
        times, rest = (int(repeat[1]), part[repeat.end() :]) if repeat else (1, part)
        if not 1 <= times <= MOST_ROLLS - len(rolls):
            raise Refusal(f"One line makes from 1 to {MOST_ROLLS} rolls.", code=Code.LIMIT)
        if wanted := _roll_in(rest, saved):
            rolls += [wanted] * times
        elif rolls and rolls[-1].note and _is_a_note(part):
            rolls[-1] = rolls[-1]._replace(note=f"{rolls[-1].note}, {part}")
        else:
            raise _refusal_of(rest, text, remark)
    return [rolls[0]._replace(note=" ".join(filter(None, [rolls[0].note, remark]))), *rolls[1:]]


def _without_its_remark(text: str) -> tuple[str, str]:
    """Anything may follow a #, except where it repeats a roll, as in 6#4d6."""
    repeat = _REPEAT.match(text)
    start = repeat.end() if repeat else 0
    rolls, _, remark = text[start:].partition("#")
    return text[:start] + rolls.strip(), remark.strip()


def _parts(text: str) -> Iterator[str]:
    """A comma inside brackets belongs to a function, and one between digits may be a decimal sign."""
    start, depth, ours = 0, 0, with_our_dice(text)
    for at, sign in enumerate(text):
        depth += (sign in "({[") - (sign in ")}]")
        if sign in ",;" and not depth and not re.fullmatch(r"[0-9],[0-9]+(?:[^0-9dx#].*)?", ours[max(0, at - 1) :]):
            yield text[start:at].strip()
            start = at + 1
    if text[start:].strip() or not start:
        yield text[start:].strip()


def _is_a_note(words: str) -> bool:
    return not (_NOTATION.search(words) or DICE.search(words))


def _cuts(text: str) -> list[tuple[str, str]]:
    """Each way to part it into a roll and a note, with the longest roll first."""
    gaps = [found.start() for found in re.finditer(r" (?![-+−*/0-9<>=()])", text)][:MOST_CUTS]
    return [(text[:at], text[at + 1 :]) for at in [len(text), *reversed(gaps)] if _is_a_note(text[at + 1 :])]


def _roll_in(text: str, saved: Mapping[str, str]) -> Wanted | None:
    for roll, note in _cuts(text):
        expanded, names = _expanded(roll, saved)
        expression = in_our_notation(expanded)
        if is_an_expression(expression) and DICE.search(expression):
            if edge := _EDGE_FIRST.match(note) or _EDGE_LAST.search(note):
                note = note[: edge.start()] + note[edge.end() :]
                expression = _better_or_worse(expression, is_better="dis" not in edge[0].lower())
            return Wanted(expression, ", ".join(names), note)
    return None


def _expanded(roll: str, saved: Mapping[str, str]) -> tuple[str, list[str]]:
    """With each saved roll's expression in place of its name. Also gives the names."""
    by_name, names = {name.lower(): name for name in saved}, list[str]()

    def expression_of(found: re.Match[str]) -> str:
        if (name := by_name.get(found[0].lower())) is None:
            return found[0]
        names.append(name)
        leads_a_sum = not found.start() and re.match(r" ?(?:[-+−]|$)", roll[found.end() :])
        is_whole = found[0] == roll or (leads_a_sum and not re.search("[<>=≥≤≠]", saved[name]))
        return saved[name] if is_whole else f"({saved[name]})"

    longest_first = "|".join(map(re.escape, sorted(saved, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{longest_first})(?![\w(])", expression_of, roll, flags=re.IGNORECASE), names


def _better_or_worse(expression: str, *, is_better: bool) -> str:
    """Where a d20 leads, only it is thrown twice, as the games that have advantage do it."""
    if d20 := _ONE_D20.match(expression):
        return checked(f"2d20k{'h' if is_better else 'l'}1{expression[d20.end() :]}")
    twice = f"{'max' if is_better else 'min'}({expression}, {expression})"
    if not is_an_expression(twice):
        raise Refusal("That roll cannot be made twice in one expression. Roll it twice, with “2x” in front.")
    return twice


def _refusal_of(part: str, line: str, remark: str) -> Refusal:
    """Its mends are whole lines, with the other rolls and the notes as they were."""
    misreads = [(roll, misread) for roll, _ in _cuts(part) if (misread := _misread(roll))]
    if not misreads or misreads[0][0] != part:
        return Refusal(f"{quoted(part)} has no dice in it. Dice are written as d20 or 2d6.")
    roll, misread = next((each for each in misreads if each[1].mends), misreads[0])
    remark = " ".join(filter(None, [", ".join(LABEL.findall(roll)), remark]))
    mends = (line.replace(roll, mend) + (remark and f" # {remark}") for mend in misread.mends)
    may_be_a_note = not misread.mends and _starts_with_a_roll(part)
    advice = " A note with dice or signs in it goes after a #." if may_be_a_note else ""
    return Misread(Misroll(misread.cause + advice, None, *mends))


def _starts_with_a_roll(text: str) -> bool:
    words = re.search(r" [^\W\d]{3}", text)
    roll = in_our_notation(text[: words.start()]) if words else ""
    return bool(DICE.search(roll)) and is_an_expression(roll)


def _misread(roll: str) -> Misread | None:
    try:
        checked(roll)
    except Misread as misread:
        return misread
    return None

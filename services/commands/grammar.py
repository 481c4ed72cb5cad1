"""The typed grammar: a command's name, bare words in any order that is unambiguous, then `key:value` fields."""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from domain.core.commands import CommandSpec, Parameter
from domain.core.engine import Code, Context, Offer, RawCommand, Refusal
from domain.core.fields import ActionNumber, Faces, Lines, Pick, Ratings, Several, Speech, Text, clean
from domain.core.roll_secrecy import AUDIENCE, without_its_audience
from domain.core.wording import Fit, clipped, fold, listed, quoted
from domain.core.wording.names import ambiguous, best, near, unknown
from domain.tools.free_dice.free_rolls import RollDice
from services.commands.dice_habits import as_a_dice_command, may_be_a_pool, may_be_a_slip, starts_with_dice
from services.commands.words import LINE_LENGTH, Word, split, without_joining_words
from services.systems.catalogue import Catalogue, usage

LONGEST_NAME = 12
MOST_BARE_WORDS = 24


def parse(line: str, catalogue: Catalogue, context: Context) -> RawCommand:
    line = line.strip().lstrip("\ufeff!/")
    line = catalogue.addressed(line) or line
    if not (start := clean(line[:LINE_LENGTH]).split()[:2]):
        raise Refusal("Type a command, such as “roll” or “help”.", code=Code.INVALID)
    if RollDice.name in catalogue and (meant := as_a_dice_command(line)):
        line, start = meant, [RollDice.name]
    if (found := catalogue.lookup(start)) is None:
        raise catalogue.not_found(start[0], context.actor)
    spec, taken = found
    spec.admit(context)
    key = next((each.key for each in spec.parameters if isinstance(each.field, Lines)), None)
    first, _, below = line.partition("\n")
    if not (key and below):
        return _order_from(spec, split(line)[taken:], catalogue, context)
    values = _Reading(spec, context, {key: below}).of(split(first.rstrip().removesuffix(f"{key}:"))[taken:])
    return RawCommand(spec.name, values | {key: f"{values.get(key, '')}\n{below}"})


def _order_from(spec: type[CommandSpec], words: list[Word], catalogue: Catalogue, context: Context) -> RawCommand:
    """Looser readings are tried only for a line that would be refused, so they change the meaning of no other."""
    try:
        return RawCommand(spec.name, _Reading(spec, context).of(words))
    except Refusal as refusal:
        if values := _with_an_audience(spec, words, context):
            return RawCommand(spec.name, values)
        if spec.may_mean_dice and RollDice.name in catalogue and words and starts_with_dice(_phrase(words)):
            dice = RawCommand(RollDice.name, _Reading(RollDice, context).of(words))
            bare = [word for word in words if not word.key]
            # "roll 3d8 slash" is more likely an attempt at the game's own roll than a sum with a note.
            is_a_pool = may_be_a_pool(bare[0].text) and _values_if_read(spec, bare[1:], context, Fit.ALIAS)
            if not (is_a_pool or may_be_a_slip(_phrase(bare))):
                return dice
            refusal.offers += (Offer("Roll it as free-form dice", dice),)
        elif (plainer := without_joining_words(words)) != words and (values := _values_if_read(spec, plainer, context)):
            return RawCommand(spec.name, values)
        else:
            refusal.offers += _with_a_note(spec, words, context)
        raise


def _values_if_read(
    spec: type[CommandSpec], words: list[Word], context: Context, least: Fit = Fit.INNER
) -> dict[str, str]:
    try:
        return _Reading(spec, context, least=least).of(words)
    except Refusal:
        return {}


def _with_an_audience(spec: type[CommandSpec], words: list[Word], context: Context) -> dict[str, str]:
    """As in "roll str in secret"."""
    end = next((n for n, word in enumerate(words) if word.key), len(words))
    hidden = without_its_audience(_phrase(words[:end])) if any(p.key == AUDIENCE.key for p in spec.parameters) else None
    if hidden is None:
        return {}
    return _values_if_read(spec, [*split(f"{hidden[0]} {AUDIENCE.key}:{hidden[1]}"), *words[end:]], context)


def _with_a_note(spec: type[CommandSpec], words: list[Word], context: Context) -> tuple[Offer, ...]:
    """Offers to keep the words that fit no field. Only whole names count, as "at" is not short for Athletics."""
    end = next((n for n, word in enumerate(words) if word.key), len(words))
    if end > MOST_BARE_WORDS or not any(each.key == "note" for each in spec.parameters):
        return ()
    for cut in range(min(end - 1, LONGEST_NAME), 0, -1):
        values = _values_if_read(spec, [*without_joining_words(words[:cut]), *words[end:]], context, Fit.ALIAS)
        if values and "note" not in values:
            note = _phrase(words[cut:end])
            return (
                Offer(f"Keep {quoted(clipped(note, 40))} as a note", RawCommand(spec.name, values | {"note": note})),
            )
    return ()


def _phrase(words: Sequence[Word]) -> str:
    return words[0].text if len(words) == 1 and not words[0].key else " ".join(word.source for word in words)


class _Claim(NamedTuple):
    """A run of words that could be the value of a field."""

    parameter: Parameter
    start: int
    end: int
    fit: Fit

    @property
    def strength(self) -> tuple[bool, int, Fit]:
        return self.fit >= Fit.ALIAS, self.end - self.start, min(self.fit, Fit.ALIAS)


class _Reading:
    def __init__(
        self, spec: type[CommandSpec], context: Context, below: Mapping[str, str] | None = None, least: Fit = Fit.INNER
    ) -> None:
        """`below` is the text under the first line, on which the choices in that line may depend."""
        self.spec, self.below, self.least = spec, below or {}, least
        self.values: dict[str, str] = {}
        self._parts = defaultdict[str, list[tuple[int, str]]](list)
        self.context = spec.glance(self.below, context)

    def of(self, words: list[Word]) -> dict[str, str]:
        bare = self._take_keyed(words)
        text = next((each for each in self._open() if isinstance(each.field, Text | Ratings)), None)
        if text:
            self._take_around(text, bare)
        else:
            self._take_names(bare)
        return self.values

    def _give(self, parameter: Parameter, words: Sequence[Word]) -> None:
        """The names in a list are matched best first, and kept in the order in which they were typed."""
        if parameter.key in self.values and not isinstance(parameter.field, Several):
            raise Refusal(f"“{parameter.key}” is given twice.", code=Code.INVALID)
        insort(parts := self._parts[parameter.key], (words[0].at, _phrase(words)))
        self.values[parameter.key] = ",".join(text for _, text in parts)
        self.context = self.spec.glance({**self.below, **self.values}, self.context)

    def _open(self) -> list[Parameter]:
        bare = (each for each in self.spec.parameters if each.field.bare)
        return [each for each in bare if each.key not in self.values or isinstance(each.field, Several)]

    def _keyed(self, word: Word) -> Parameter | None:
        if not word.key:
            return None
        key, parameters = fold(word.key), self.spec.parameters
        exact = [each for each in parameters if key == fold(each.key)]
        is_a_sum = word.source[len(word.key)] == "=" and any(getattr(p.field, "has_signs", False) for p in parameters)
        is_prose = any(isinstance(each.field, Speech) for each in parameters)
        if exact or is_a_sum or is_prose or not word.text:
            return next(iter(exact), None)
        alike = [each for each in parameters if fold(each.key).startswith(key) or f"{fold(each.key)}s" == key]
        if len(alike) != 1:
            keys = listed((f"{each.key}:" for each in alike or parameters), "or") or "no fields"
            advice = f"It takes {keys} (if that is only text, put it in quotes)."
            raise Refusal(f"“{self.spec.name}” has no field {quoted(word.key)}. {advice}", code=Code.INVALID)
        return alike[0]

    def _take_keyed(self, words: list[Word]) -> list[Word]:
        """Fills the fields named by key, in the order they are declared, and returns the other words."""
        bare: list[Word] = []
        runs: list[tuple[Parameter, list[Word]]] = []
        run, filling = bare, next((each for each in self._open() if isinstance(each.field, Lines)), None)
        for at, word in enumerate(words):
            is_in_prose = filling and isinstance(filling.field, Lines) and run and not run[-1].quoted
            if (parameter := self._keyed(word)) and not (is_in_prose and self._is_prose(parameter, words[at:])):
                filling = parameter
                run = (
                    [word._replace(key="", source=word.source[len(word.key) + 1 :])] if word.text or word.quoted else []
                )
                runs.append((parameter, run))
            else:
                run.append(word)
        for parameter, run in sorted(runs, key=lambda each: self.spec.parameters.index(each[0])):
            if not run:
                raise Refusal(f"Nothing follows “{parameter.key}:”.", code=Code.INVALID)
            length = self._value_length(parameter, run)
            self._give(parameter, run[:length])
            bare += run[length:]
        return bare

    def _is_prose(self, parameter: Parameter, words: list[Word]) -> bool:
        """Whether a key in the middle of someone's sentence is only a word of it, as in "reads as: a sign"."""
        first, rest = words[0], list(takewhile(lambda word: not word.key, words[1:]))
        if first.quoted or (first.text and not rest):
            return False
        if isinstance(parameter.field, Text):
            if first.text:
                return False
            raise Refusal(
                f"Is “{first.key}:” part of your sentence? If so, put the sentence in quotes. "
                f"If it starts the field, leave no space after it: {first.key}:{clipped(_phrase(rest), 30)}",
                code=Code.AMBIGUOUS,
            )
        if first.text:
            values = (" ".join([first.text, *(word.text for word in rest[:n])]) for n in range(LONGEST_NAME))
            return not any(parameter.field.fits(each, self.context) >= Fit.ALIAS for each in values)
        return not rest or parameter.field.fits(_phrase(rest), self.context) < Fit.ALIAS

    def _value_length(self, parameter: Parameter, run: list[Word]) -> int:
        field = parameter.field
        if run[0].quoted and not isinstance(field, Lines):
            return 1
        if isinstance(field, Text | Ratings):
            return len(run)
        if isinstance(field, Faces):
            return max(
                1, next((n for n, word in enumerate(run) if not word.text.lstrip("+-−")[:1].isdigit()), len(run))
            )
        lengths = range(min(len(run), MOST_BARE_WORDS), 1, -1)
        return next((n for n in lengths if field.fits(_phrase(run[:n]), self.context)), 1)

    def _claims(self, words: Sequence[Word], parameters: Sequence[Parameter], starts: range) -> Iterator[_Claim]:
        for parameter in parameters:
            for start in starts:
                for end in range(start + 1, min(len(words), start + LONGEST_NAME) + 1):
                    if fit := parameter.field.fits(_phrase(words[start:end]), self.context):
                        yield _Claim(parameter, start, end, fit)
                    elif end - start > 1:
                        break

    def _take_names(self, words: list[Word]) -> None:
        """The best match is taken first, since the field that it fills can settle what the other words mean."""
        if len(words) > MOST_BARE_WORDS:
            raise Refusal(f"That is more words than “{self.spec.name}” takes: {usage(self.spec)}", code=Code.INVALID)
        while words:
            claims = list(self._claims(words, self._open(), range(len(words))))
            claim = max(claims, key=lambda each: each.strength, default=None)
            if claim is None or claim.fit < self.least:
                raise self._stray(words)
            text = _phrase(words[claim.start : claim.end])
            if claim.fit < Fit.ALIAS:
                self._check_abbreviation(text, [each for each in claims if each[1:] == claim[1:]])
            self._give(claim.parameter, words[claim.start : claim.end])
            del words[claim.start : claim.end]

    def _check_abbreviation(self, text: str, rivals: Sequence[_Claim]) -> None:
        if repeated := self._repeated(text):
            raise repeated
        if len(rivals) > 1:
            fields = (claim.parameter.field for claim in rivals)
            raise ambiguous(text, [option for field in fields for option in best(text, field.offers(self.context))[1]])

    def _repeated(self, text: str) -> Refusal | None:
        """After "str", "int" is still a Foundation, and never the start of Intimidate."""
        for each in self.spec.parameters:
            if each.field.bare and each.key in self.values and each.field.fits(text, self.context) >= Fit.ALIAS:
                both = f"{quoted(self.values[each.key])} and {quoted(text)}"
                return Refusal(
                    f"{both} both name the {each.field.label}, and “{self.spec.name}” takes one.", code=Code.INVALID
                )
        return None

    def _stray(self, words: Sequence[Word]) -> Refusal:
        text = words[0].text
        if repeated := self._repeated(text):
            return repeated
        wanted = [each for each in self._open() if each.key != "as"]
        wanted = [each for each in wanted if each.required and each.attribute not in self.context.given][:1] or wanted
        if len(wanted) == 1:
            wanted[0].field.read(text, self.context)
        if picks := [each.field for each in wanted if isinstance(each.field, Pick)]:
            # A near miss in one field, such as d7, is answered with that field's choices alone.
            picks = [field for field in picks if near(text, field.options(self.context), 0.5)] or picks
            options = [option for field in picks for option in field.options(self.context)]
            return unknown(text, options, listed((field.label for field in picks), "or"))
        return Refusal(f"{quoted(text)} fits none of the fields. The command is: {usage(self.spec)}", code=Code.INVALID)

    def _take_around(self, text: Parameter, words: list[Word]) -> None:
        """Free text is whatever is left once the other fields have taken their words from either end."""
        for each in self.spec.parameters[: self.spec.parameters.index(text)]:
            if words and each in self._open() and each.key != "as":
                claims = self._claims(words, [each], range(1))
                if claim := max(claims, key=lambda claim: claim.strength, default=None):
                    self._give(each, words[: claim.end])
                    del words[: claim.end]
                elif each.required and not isinstance(each.field, ActionNumber):
                    self._give(each, [words.pop(0)._replace(key="")])
        while claim := self._claim_at_an_end(words):
            self._give(claim.parameter, words[claim.start : claim.end])
            del words[claim.start : claim.end]
        if words:
            self._give(text, words)
        if words and not words[0].quoted:
            self.values = self.spec.reread(self.values, self.context)

    def _claim_at_an_end(self, words: list[Word]) -> _Claim | None:
        picks = [each for each in self._open() if isinstance(each.field, Pick)]
        tail = self._claims(words, picks, range(max(1, len(words) - LONGEST_NAME), len(words)))
        head = self._claims(words[:-1], picks, range(1))
        claims = [*(claim for claim in tail if claim.end == len(words)), *head]
        return next((claim for claim in claims if claim.fit >= Fit.ALIAS), None)


def spell(wanted: RawCommand, catalogue: Catalogue, context: Context) -> str:
    """An order as someone could type it, with names in place of ids."""
    spec = catalogue.spec(wanted.command)
    given = spec.glance(wanted.values, context).given
    texts = dict(wanted.values)
    for each in (each for each in spec.parameters if each.key in texts):
        if texts[each.key].startswith("~"):
            value = given.get(each.attribute, texts[each.key])
            texts[each.key] = ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
        elif isinstance(each.field, Ratings) and each.attribute in given:
            texts[each.key] = ", ".join(f"{name} {rating}" for name, rating in given[each.attribute])
        elif isinstance(each.field, ActionNumber):
            texts[each.key] = texts[each.key].replace("-", "s")
    return " ".join([spec.name, *(f'{k}:"{v}"' if " " in v else f"{k}:{v}" for k, v in texts.items())])

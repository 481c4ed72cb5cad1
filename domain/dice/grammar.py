"""Reads a dice expression, by recursive descent."""

import re
from fractions import Fraction
from typing import NamedTuple

from domain.dice.terms import SIGNS, term_at
from domain.dice.tree import COMPARISONS, Arithmetic, Call, Comparison, Count, Function, Misroll, Node, Term

LONGEST = 512
DEEPEST = 32

_AS_TYPED = str.maketrans("−–—×÷", "---*/")
_TOKEN = re.compile(r"[0-9]*\.[0-9]+|[0-9]+|[A-Za-z]+|[<>=!]=|\S")
_ARGUMENTS = {Function.MIN: (2, LONGEST), Function.MAX: (2, LONGEST), Function.CLAMP: (3, 3)}
_END = ""


class _Token(NamedTuple):
    text: str
    place: int
    term: Term | None = None


def parse(text: str) -> Node:
    if len(text) > LONGEST:
        raise Misroll(f"An expression takes at most {LONGEST} characters, and this has {len(text):,}.")
    parser = _Parser(_tokens(text.translate(_AS_TYPED)))
    tree = parser.comparison(depth=0)
    parser.expect(_END, "An operator, or the end, belongs here.")
    return tree


def is_an_expression(text: str) -> bool:
    try:
        parse(text)
    except Misroll:
        return False
    return True


def _tokens(text: str) -> list[_Token]:
    tokens, place = [], 0
    while found := _TOKEN.search(text, place):
        term = term_at(text, found.start())
        word = term.text if term else found[0]
        tokens.append(_Token(word if word == "=" else SIGNS.get(word, word), found.start(), term))
        place = found.start() + len(word)
    return [*tokens, _Token(_END, len(text))]


class _Parser:
    def __init__(self, tokens: list[_Token]) -> None:
        self._tokens, self._next, self._terms = tokens, 0, 0

    def _take(self, *wanted: str) -> _Token | None:
        token = self._tokens[self._next]
        if token.text not in wanted:
            return None
        self._next += 1
        return token

    def expect(self, wanted: str, otherwise: str) -> None:
        if not self._take(wanted):
            raise Misroll(otherwise, self._tokens[self._next].place)

    def comparison(self, depth: int) -> Node:
        left = self._sum(depth)
        if (sign := self._take(*COMPARISONS)) is None:
            return left
        terms_before, right = self._terms, _amount(self._sum(depth))
        if chained := self._take(*COMPARISONS):
            raise Misroll("Comparisons cannot be chained.", chained.place)
        if not isinstance(left, Term):
            return Comparison(sign.text, sign.place, _amount(left), right)
        if self._terms > terms_before:
            advice = f"To compare totals, write +{left.text}."
            raise Misroll(f"Dice are counted against a threshold with no dice in it. {advice}", sign.place)
        return Count(left, sign.text, right)

    def _sum(self, depth: int) -> Node:
        node = self._product(depth)
        while sign := self._take("+", "-"):
            node = Arithmetic(sign.text, sign.place, _amount(node), _amount(self._product(depth)))
        return node

    def _product(self, depth: int) -> Node:
        node = self._factor(depth)
        while sign := self._take("*", "/"):
            node = Arithmetic(sign.text, sign.place, _amount(node), _amount(self._factor(depth)))
        return node

    def _factor(self, depth: int) -> Node:
        text, place, term = self._tokens[self._next]
        if depth > DEEPEST:
            raise Misroll(f"An expression nests at most {DEEPEST} levels deep.", place)
        self._next += 1
        if term:
            self._terms += 1
            return term
        if text.isascii() and text[-1:].isdecimal():
            return Fraction(text) if "." in text else int(text)
        if text in ("+", "-"):
            return Arithmetic(text, place, 0, _amount(self._factor(depth + 1)))
        if text == "(":
            inner = self.comparison(depth + 1)
            self.expect(")", "A closing bracket belongs here.")
            return inner
        if text.isalpha() and self._take("("):
            return self._call(text, place, depth + 1)
        raise Misroll("Dice such as 2d6, a number or a bracket belong here.", place)

    def _call(self, name: str, place: int, depth: int) -> Call:
        if name not in list(Function):
            raise Misroll(f"The functions are {', '.join(Function)}.", place)
        arguments = [_amount(self.comparison(depth))]
        while self._take(","):
            arguments.append(_amount(self.comparison(depth)))
        self.expect(")", "A comma or a closing bracket belongs here.")
        least, most = _ARGUMENTS.get(Function(name), (1, 1))
        if not least <= len(arguments) <= most:
            wanted = {1: "one argument", 2: "two or more arguments", 3: "a value, a lower bound and an upper bound"}[
                least
            ]
            raise Misroll(f"“{name}” takes {wanted}.", place)
        return Call(Function(name), place, tuple(arguments))


def _amount(node: Node) -> Node:
    if isinstance(node, Comparison):
        raise Misroll("This comparison gives true or false, which cannot be used as a number.", node.place)
    return node

"""Help shows each person what they can do, with examples and a button for each."""

from collections.abc import Sequence
from typing import Annotated

from domain.table.cast import current, unmapped
from domain.table.commands import Form, Who
from domain.table.context import Turn
from domain.table.fields import NAME_LENGTH, Text
from domain.table.names import Option, best
from services.cards.model import Block, Card, Fact, offered, opens, runs
from services.commands.intents import Caller
from services.runtime.campaign import Campaign, Errand
from services.systems.catalogue import Catalogue, usage


class Help(Errand, command="help", example="help roll", aliases=("?", "commands")):
    """See what you can do here."""

    topic: Annotated[str, Text("A chapter or a command", NAME_LENGTH, bare=True)] = ""

    def answer(self, turn: Turn, campaign: Campaign, caller: Caller) -> Card:
        catalogue = campaign.system.catalogue
        if not self.topic:
            return _contents(turn, campaign, is_tapped=caller.surface.has_controls)
        chapters = _chapters(catalogue, turn)
        family = [form for form in catalogue.family(self.topic) if form.allows(turn.actor)]
        if self.topic not in chapters and len(family) <= 1 and (found := catalogue.lookup(self.topic.split())):
            found[0].admit(turn)
            return _command(found[0], turn)
        if self.topic not in chapters and family:
            return _chapter(self.topic.capitalize(), family, turn)
        if titles := best(self.topic, [Option(title, title) for title in chapters])[1]:
            return _chapter(titles[0].value, chapters[titles[0].value], turn)
        raise catalogue.not_found(self.topic, turn.actor)


def _chapters(catalogue: Catalogue, turn: Turn) -> dict[str, list[type[Form]]]:
    allowed = {title: [f for f in forms if f.allows(turn.actor)] for title, forms in catalogue.chapters.items()}
    return {title: forms for title, forms in allowed.items() if forms}


def _contents(turn: Turn, campaign: Campaign, *, is_tapped: bool) -> Card:
    chapters = _chapters(campaign.system.catalogue, turn)
    first = next(iter(chapters.values()))[0]
    body: list[Block] = [f"Tap a chapter, or type a command such as “{first.example}”. What is missing is asked for."]
    if not is_tapped:
        body += [
            Fact(f"help {title}", " · ".join(each.example for each in forms[:2])) for title, forms in chapters.items()
        ]
    buttons = [runs(title, Help, topic=title) for title in chapters]
    if character := current(turn.game, turn.actor):
        body.insert(0, f"You play {character}.")
    elif not turn.actor.storyteller:
        first_step = unmapped(turn.game)
        body.insert(0, first_step.text)
        buttons[:0] = map(offered, first_step.offers)
    return Card("Help for the Storyteller" if turn.actor.storyteller else "Help", tuple(body), buttons=tuple(buttons))


def _summary(form: type[Form], turn: Turn) -> str:
    asks = form.who is Who.BY_REQUEST and not turn.actor.storyteller
    return form.summary() + (" The Storyteller approves it." if asks else "")


def _chapter(title: str, forms: Sequence[type[Form]], turn: Turn) -> Card:
    body = tuple(Fact(form.example, _summary(form, turn)) for form in forms)
    direct = [
        issubclass(form, Errand) and not any(each.field.when is None for each in form.parameters) for form in forms
    ]
    buttons = ((runs if at_once else opens)(form.caption(), form) for form, at_once in zip(forms, direct, strict=True))
    return Card(title, body, buttons=tuple(buttons))


def _command(form: type[Form], turn: Turn) -> Card:
    body = (_summary(form, turn), Fact("Typed", usage(form)), Fact("For example", form.example))
    return Card(form.caption(), body, buttons=(opens("Open its menu", form),))

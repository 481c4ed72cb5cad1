"""Help shows each person what they can do, with examples and a button for each."""

from collections.abc import Sequence
from typing import Annotated

from domain.table.cast import current, unmapped
from domain.table.commands import Command, Form, Who
from domain.table.context import Context
from domain.table.fields import NAME_LENGTH, Text
from domain.table.names import Option, best
from services.cards.model import Block, Card, Fact, offered, opens, runs
from services.commands.intents import Caller
from services.commands.queries import Query
from services.runtime.campaign import Campaign
from services.systems.catalogue import Catalogue, usage


class Help(Query, command="help", example="help roll", aliases=("?", "commands")):
    """See what you can do here."""

    topic: Annotated[str, Text("A chapter or a command", NAME_LENGTH, bare=True)] = ""

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        catalogue = campaign.system.catalogue
        if not self.topic:
            return _contents(context, campaign, is_tapped=caller.surface.has_controls)
        chapters = _chapters(catalogue, context)
        family = [form for form in catalogue.family(self.topic) if form.allows(context.actor)]
        if self.topic not in chapters and len(family) <= 1 and (found := catalogue.lookup(self.topic.split())):
            found[0].admit(context)
            return _command(found[0], context)
        if self.topic not in chapters and family:
            return _chapter(self.topic.capitalize(), family, context)
        if titles := best(self.topic, [Option(title, title) for title in chapters])[1]:
            return _chapter(titles[0].value, chapters[titles[0].value], context)
        raise catalogue.not_found(self.topic, context.actor)


def _chapters(catalogue: Catalogue, context: Context) -> dict[str, list[type[Form]]]:
    allowed = {title: [f for f in forms if f.allows(context.actor)] for title, forms in catalogue.chapters.items()}
    return {title: forms for title, forms in allowed.items() if forms}


def _contents(context: Context, campaign: Campaign, *, is_tapped: bool) -> Card:
    chapters = _chapters(campaign.system.catalogue, context)
    first = next(iter(chapters.values()))[0]
    body: list[Block] = [f"Tap a chapter, or type a command such as “{first.example}”. What is missing is asked for."]
    if not is_tapped:
        body += [
            Fact(f"help {title}", " · ".join(each.example for each in forms[:2])) for title, forms in chapters.items()
        ]
    buttons = [runs(title, Help, topic=title) for title in chapters]
    if character := current(context.game, context.actor):
        body.insert(0, f"You play {character}.")
    elif not context.actor.storyteller:
        first_step = unmapped(context.game)
        body.insert(0, first_step.text)
        buttons[:0] = map(offered, first_step.offers)
    return Card(
        "Help for the Storyteller" if context.actor.storyteller else "Help", tuple(body), buttons=tuple(buttons)
    )


def _summary(form: type[Form], context: Context) -> str:
    asks = form.who is Who.BY_REQUEST and not context.actor.storyteller
    return form.summary() + (" The Storyteller approves it." if asks else "")


def _chapter(title: str, forms: Sequence[type[Form]], context: Context) -> Card:
    body = tuple(Fact(form.example, _summary(form, context)) for form in forms)
    direct = [
        not issubclass(form, Command) and not any(each.field.when is None for each in form.parameters) for form in forms
    ]
    buttons = ((runs if at_once else opens)(form.caption(), form) for form, at_once in zip(forms, direct, strict=True))
    return Card(title, body, buttons=tuple(buttons))


def _command(form: type[Form], context: Context) -> Card:
    body = (_summary(form, context), Fact("Typed", usage(form)), Fact("For example", form.example))
    return Card(form.caption(), body, buttons=(opens("Open its menu", form),))

"""Help shows each person what they can do, with examples and a button for each."""

from enum import StrEnum
from typing import Annotated

from domain.table.cast import current, unmapped
from domain.table.commands import Command, Form, Who
from domain.table.context import Context
from domain.table.fields import NAME_LENGTH, Text
from domain.table.names import Option, best
from domain.table.values import Frozen
from services.cards.model import Block, Button, Card, Fact, offered, opens, runs
from services.commands.intents import Caller
from services.commands.queries import Query
from services.runtime.campaign import Campaign
from services.systems.catalogue import Catalogue, Chapters, usage


class Scope(StrEnum):
    CONTENTS = "contents"
    CHAPTER = "chapter"
    COMMAND = "command"


class CommandHelp(Frozen):
    name: str
    summary: str
    usage: str
    example: str
    needs_approval: bool


class HelpChapter(Frozen):
    title: str
    commands: tuple[CommandHelp, ...]


class HelpTopic(Frozen):
    """Only the commands that the asker may use."""

    scope: Scope
    chapters: tuple[HelpChapter, ...]
    """All of them for the contents. Otherwise one, which holds just the commands that were asked about."""
    character: str | None
    """Whom the asker plays."""


class Help(Query[HelpTopic], command="help", example="help roll", aliases=("?", "commands")):
    """See what you can do here."""

    topic: Annotated[str, Text("A chapter or a command", NAME_LENGTH, bare=True)] = ""

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> HelpTopic:
        scope, chapters = self._found(campaign.system.catalogue, context)
        character = current(context.game, context.actor)
        return HelpTopic(
            scope=scope,
            chapters=tuple(
                HelpChapter(title=title, commands=tuple(_help_for(form, context) for form in forms))
                for title, forms in chapters.items()
            ),
            character=character.name if character else None,
        )

    def card(self, result: HelpTopic, context: Context, campaign: Campaign, caller: Caller) -> Card:
        catalogue = campaign.system.catalogue
        match result.scope:
            case Scope.CONTENTS:
                return _contents_card(result, context, has_buttons=caller.surface.has_controls)
            case Scope.CHAPTER:
                return _chapter_card(result.chapters[0], catalogue)
            case Scope.COMMAND:
                return _command_card(result.chapters[0].commands[0], catalogue)

    def _found(self, catalogue: Catalogue, context: Context) -> tuple[Scope, Chapters]:
        chapters = _allowed_chapters(catalogue, context)
        if not self.topic:
            return Scope.CONTENTS, chapters
        family = [form for form in catalogue.family(self.topic) if form.allows(context.actor)]
        if self.topic not in chapters and len(family) <= 1 and (found := catalogue.lookup(self.topic.split())):
            form, _ = found
            form.admit(context)
            return Scope.COMMAND, {form.caption(): [form]}
        if self.topic not in chapters and family:
            return Scope.CHAPTER, {self.topic.capitalize(): family}
        if titles := best(self.topic, [Option(title, title) for title in chapters])[1]:
            return Scope.CHAPTER, {titles[0].value: chapters[titles[0].value]}
        raise catalogue.not_found(self.topic, context.actor)


def _allowed_chapters(catalogue: Catalogue, context: Context) -> Chapters:
    allowed = {title: [f for f in forms if f.allows(context.actor)] for title, forms in catalogue.chapters.items()}
    return {title: forms for title, forms in allowed.items() if forms}


def _help_for(form: type[Form], context: Context) -> CommandHelp:
    return CommandHelp(
        name=form.name,
        summary=form.summary(),
        usage=usage(form),
        example=form.example,
        needs_approval=form.who is Who.BY_REQUEST and not context.actor.storyteller,
    )


def _contents_card(topic: HelpTopic, context: Context, *, has_buttons: bool) -> Card:
    first = topic.chapters[0].commands[0]
    body: list[Block] = [f"Tap a chapter, or type a command such as “{first.example}”. What is missing is asked for."]
    if not has_buttons:
        body += [
            Fact(f"help {chapter.title}", " · ".join(each.example for each in chapter.commands[:2]))
            for chapter in topic.chapters
        ]
    buttons = [runs(chapter.title, Help, topic=chapter.title) for chapter in topic.chapters]
    if topic.character:
        body.insert(0, f"You play {topic.character}.")
    elif not context.actor.storyteller:
        first_step = unmapped(context.game)
        body.insert(0, first_step.text)
        buttons[:0] = map(offered, first_step.offers)
    return Card(
        "Help for the Storyteller" if context.actor.storyteller else "Help", tuple(body), buttons=tuple(buttons)
    )


def _summary(command: CommandHelp) -> str:
    return command.summary + (" The Storyteller approves it." if command.needs_approval else "")


def _button(form: type[Form]) -> Button:
    runs_at_once = not issubclass(form, Command) and not any(each.field.when is None for each in form.parameters)
    return (runs if runs_at_once else opens)(form.caption(), form)


def _chapter_card(chapter: HelpChapter, catalogue: Catalogue) -> Card:
    body = tuple(Fact(each.example, _summary(each)) for each in chapter.commands)
    return Card(chapter.title, body, buttons=tuple(_button(catalogue[each.name]) for each in chapter.commands))


def _command_card(command: CommandHelp, catalogue: Catalogue) -> Card:
    form = catalogue[command.name]
    body = (_summary(command), Fact("Typed", command.usage), Fact("For example", command.example))
    return Card(form.caption(), body, buttons=(opens("Open its menu", form),))

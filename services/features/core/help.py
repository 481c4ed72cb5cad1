"""Help shows each person what they can do, with examples and a button for each."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import groupby
from typing import Annotated

from domain.core.cast import current, unmapped
from domain.core.commands import Command, CommandSpec, Who
from domain.core.engine import Context, Frozen, Refusal
from domain.core.fields import NAME_LENGTH, Text
from domain.core.wording import Fit, Option, fold, listed, quoted
from domain.core.wording.names import best, near
from services.cards.model import Block, Button, Card, Fact, offered, opens, runs
from services.commands.intents import Caller
from services.commands.queries import Query
from services.runtime.campaign import Campaign
from services.systems.catalogue import Catalogue, Chapters, usage
from services.systems.system import Explanation, System

ALL_RULES = "Rules and Skills"
MOST_RULES = 12


class Scope(StrEnum):
    CONTENTS = "contents"
    CHAPTER = "chapter"
    COMMAND = "command"
    RULES = "rules"


class CommandHelp(Frozen):
    name: str
    summary: str
    usage: str
    example: str
    needs_approval: bool
    is_allowed: bool
    details: dict[str, str]


class HelpChapter(Frozen):
    title: str
    commands: tuple[CommandHelp, ...]


class RuleHelp(Frozen):
    title: str
    text: str


class HelpTopic(Frozen):
    """Lists hold only the commands that the asker may use. Any command can be asked about by name."""

    scope: Scope
    chapters: tuple[HelpChapter, ...]
    """All of them for the contents. Otherwise one, which holds just the commands that were asked about."""
    character: str | None
    """Whom the asker plays."""
    rules: tuple[RuleHelp, ...] = ()


class Help(Query[HelpTopic], command="help", example="help roll", aliases=("?", "commands")):
    """See what you can do here, or have a command, a rule or a Skill explained."""

    topic: Annotated[str, Text("A chapter, a command or a rule", NAME_LENGTH, bare=True)] = ""

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> HelpTopic:
        scope, chapters, rules = self._found(campaign.system, context)
        character = current(context.game, context.actor)
        return HelpTopic(
            scope=scope,
            chapters=tuple(
                HelpChapter(title=title, commands=tuple(_help_for(spec, context) for spec in specs))
                for title, specs in chapters.items()
            ),
            character=character.name if character else None,
            rules=tuple(RuleHelp(title=each.title, text=each.text) for each in rules),
        )

    def card(self, result: HelpTopic, context: Context, campaign: Campaign, caller: Caller) -> Card:
        catalogue, explained = campaign.system.catalogue, campaign.system.explanations
        rules = tuple(Fact(each.title, each.text) for each in result.rules)
        match result.scope:
            case Scope.CONTENTS:
                card = _contents_card(result, context, has_buttons=caller.surface.has_controls)
                return _with_the_rules(card, has_buttons=caller.surface.has_controls) if explained else card
            case Scope.RULES:
                return _rules_card(rules, explained)
            case Scope.CHAPTER:
                card = _chapter_card(result.chapters[0], catalogue)
            case Scope.COMMAND:
                card = _command_card(result.chapters[0].commands[0], catalogue)
        return replace(card, body=(*rules, *card.body))

    def _found(self, system: System, context: Context) -> tuple[Scope, Chapters, Sequence[Explanation]]:
        """A word may name both a rule and a command, as "harm" does, and then both are shown."""
        if not self.topic:
            return Scope.CONTENTS, _allowed_chapters(system.catalogue, context), ()
        fit, rules = _rules_called(self.topic, system.explanations)
        if fold(self.topic) == fold(ALL_RULES) and system.explanations:
            return Scope.RULES, {}, ()
        if commands := self._commands(system.catalogue, context):
            return *commands, rules if fit >= Fit.ALIAS else ()
        if rules:
            return Scope.RULES, {}, rules
        refusal = system.catalogue.not_found(self.topic, context.actor)
        if guesses := near(self.topic, [Option(each, each.title) for each in system.explanations], likeness=0.75):
            refusal = Refusal(
                f"Nothing is called {quoted(self.topic)}. Did you mean {listed(guesses, 'or')}?", code=refusal.code
            )
        raise refusal

    def _commands(self, catalogue: Catalogue, context: Context) -> tuple[Scope, Chapters] | None:
        chapters, family = _allowed_chapters(catalogue, context), catalogue.family(self.topic)
        family = [spec for spec in family if spec.allows(context.actor)] or family
        if self.topic not in chapters and len(family) <= 1 and (found := catalogue.lookup(self.topic.split())):
            return Scope.COMMAND, {found[0].caption(): [found[0]]}
        if self.topic not in chapters and family:
            return Scope.CHAPTER, {self.topic.capitalize(): family}
        titles = best(self.topic, [Option(title, title) for title in chapters])[1]
        return (Scope.CHAPTER, {titles[0].value: chapters[titles[0].value]}) if titles else None


def _rules_called(topic: str, explained: Sequence[Explanation]) -> tuple[Fit, list[Explanation]]:
    """A rule or a Skill, or a whole group of them."""
    options: list[Option[tuple[Explanation, ...]]] = [
        Option((each,), each.title, aliases=each.aliases) for each in explained
    ]
    for group in dict.fromkeys(each.group for each in explained):
        options.append(Option(tuple(each for each in explained if each.group == group), group))
    fit, found = best(topic, options)
    return fit, list(dict.fromkeys(each for option in found for each in option.value))[:MOST_RULES]


def _with_the_rules(card: Card, *, has_buttons: bool) -> Card:
    hint = "Any rule is explained too, by “help” and its name."
    if not has_buttons:
        hint += f" “help {ALL_RULES}” lists them."
    return replace(card, body=(*card.body, hint), buttons=(*card.buttons, runs(ALL_RULES, Help, topic=ALL_RULES)))


def _rules_card(rules: tuple[Fact, ...], explained: Sequence[Explanation]) -> Card:
    if rules:
        everything = (runs(ALL_RULES, Help, topic=ALL_RULES),)
        return (
            Card(rules[0].label, (rules[0].text,), buttons=everything)
            if len(rules) == 1
            else Card("", rules, buttons=everything)
        )
    groups = {group: [each.title for each in members] for group, members in groupby(explained, lambda each: each.group)}
    body = tuple(Fact(group, ", ".join(titles)) for group, titles in groups.items())
    return Card(ALL_RULES, body, buttons=tuple(runs(group, Help, topic=group) for group in groups))


def _allowed_chapters(catalogue: Catalogue, context: Context) -> Chapters:
    allowed = {title: [f for f in specs if f.is_offered(context)] for title, specs in catalogue.chapters.items()}
    return {title: specs for title, specs in allowed.items() if specs}


def _help_for(spec: type[CommandSpec], context: Context) -> CommandHelp:
    return CommandHelp(
        name=spec.name,
        summary=spec.summary(),
        usage=usage(spec),
        example=spec.example,
        needs_approval=spec.who is Who.BY_REQUEST and not context.actor.storyteller,
        is_allowed=spec.allows(context.actor),
        details=dict(spec.details),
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
    approval = " The Storyteller approves it." if command.needs_approval else ""
    return command.summary + (approval if command.is_allowed else " Only the Storyteller can use it.")


def _button(spec: type[CommandSpec]) -> Button:
    runs_at_once = not issubclass(spec, Command) and not any(each.field.when is None for each in spec.parameters)
    return (runs if runs_at_once else opens)(spec.caption(), spec)


def _chapter_card(chapter: HelpChapter, catalogue: Catalogue) -> Card:
    body = tuple(Fact(each.example, _summary(each)) for each in chapter.commands)
    return Card(
        chapter.title,
        body,
        buttons=tuple(_button(catalogue[each.name]) for each in chapter.commands if each.is_allowed),
    )


def _command_card(command: CommandHelp, catalogue: Catalogue) -> Card:
    spec = catalogue[command.name]
    facts = {"Typed": command.usage, "For example": command.example, **command.details}
    body: tuple[Block, ...] = (_summary(command), *(Fact(label, text) for label, text in facts.items()))
    return Card(spec.caption(), body, buttons=(opens("Open its menu", spec),) if command.is_allowed else ())

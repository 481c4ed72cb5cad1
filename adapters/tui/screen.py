"""The screen: tasks on top, the character and the log, the book, a status bar and a line to act in."""

import asyncio
import logging
import secrets
from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.logging import TextualHandler
from textual.widgets import Button, Input, Static, TabbedContent, TabPane

from adapters.tui import drawing
from adapters.tui.answers import Options, intent_of, options_on
from domain.core.engine import Principal
from projections.story.annals import Day
from services.api.dashboard import Dashboard, dashboard_for
from services.assistant.job import AssistantJob
from services.cards.model import Card, Tone
from services.commands.intents import TERMINAL, Answer, Caller, Pressed
from services.jobs.timers import keep_firing
from services.panels import dispatch
from services.panels.answering import answer_to
from services.runtime.open_campaigns import OpenCampaigns
from services.runtime.watch import keep_watch

LOOK_SECONDS = 60
HINT = "What do you do? Type it, a number or a command. ← → turn pages, Tab shows the log, Ctrl-Q leaves."


class GameScreen(App[None]):
    CSS_PATH = "screen.tcss"
    AUTO_FOCUS = "Input"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", priority=True),
        Binding("right", "turn(1)", priority=True),
        Binding("up", "read_on(-1)", priority=True),
        Binding("down", "read_on(1)", priority=True),
        Binding("tab", "other_tab", priority=True),
        Binding("escape", "dismiss_answer"),
    ]

    def __init__(self, campaigns: OpenCampaigns, slug: str, actor: Principal, assistant: AssistantJob | None) -> None:
        super().__init__()
        self._campaigns, self._slug, self._actor, self._assistant = campaigns, slug, actor, assistant
        self._board: Dashboard | None = None
        self._day, self._page = Day(1, (), ()), 0
        self._is_following = True
        """The book is open at its last page, and turns as the game goes on."""
        self._answer = Answer()
        self._offered = Options()
        """The options as they were when a number was begun, since the game may move on before Enter."""
        self._drawing = asyncio.Lock()

    def compose(self) -> ComposeResult:
        yield Static(id="tasks")
        with Horizontal(id="middle"):
            with TabbedContent():
                with TabPane("Character", id="character-tab"), VerticalScroll(can_focus=False):
                    yield Static(id="character")
                with TabPane("Log", id="log-tab"), VerticalScroll(id="beats", can_focus=False):
                    yield Static(id="log")
            with Vertical(id="book"):
                with Horizontal(id="turning"):
                    yield Button("◀", id="back", compact=True, action="app.turn(-1)")
                    yield Static(id="folio")
                    yield Button("▶", id="on", compact=True, action="app.turn(1)")
                with VerticalScroll(id="reading", can_focus=False):
                    yield Static(id="page")
        with VerticalScroll(id="notice", can_focus=False):
            yield Static(id="answer")
        yield Static(id="options")
        yield Input(placeholder=HINT, compact=True)
        yield Static(id="status")

    def on_mount(self) -> None:
        # A log line on standard error would tear the screen.
        logging.basicConfig(handlers=[TextualHandler()], force=True)
        self.query_one("#beats").anchor()
        for job in (self._follow(), keep_watch(self._campaigns), keep_firing(self._campaigns)):
            self.run_worker(job)
        if self._assistant:
            self._campaigns.listeners.add(self._assistant)
            self.run_worker(self._assistant.keep_answering())

    async def _follow(self) -> None:
        async for _ in self._campaigns.changes(self._slug, LOOK_SECONDS):
            await self._refresh()

    async def _refresh(self) -> None:
        async with self._drawing:
            board = await self._campaigns.visit(self._slug, partial(dashboard_for, actor=self._actor))
            is_new = self._board is not None and any(each not in self._board.news for each in board.news)
            if is_new and not self._answer.panel:
                self._answer = Answer()
            self._board = board
            self._day = await asyncio.to_thread(
                board.days.day, len(board.days) if self._is_following else min(self._day.number, len(board.days))
            )
            last = max(0, len(self._day.leaves) - 1)
            self._page = last if self._is_following else min(self._page, last)
            self._draw(board)

    @property
    def _options(self) -> Options:
        """A menu's own, and otherwise those of an answer before those of the game."""
        own = options_on(self._answer.card) if self._answer.card else []
        choices = [(each.label, Pressed(each.control)) for each in self._board.choices] if self._board else []
        return own if self._answer.panel or own else choices

    def _draw(self, board: Dashboard) -> None:
        day, card = self._day, self._answer.card
        page = day.leaves[self._page] if day.leaves else None
        notices = [card] if card else [*board.news, *board.pins]
        texts = {
            "tasks": drawing.tasks(board),
            "character": drawing.card(board.sheet) if board.sheet else Text("Nobody yet."),
            "log": drawing.log(day.beats),
            "folio": Text(
                f"Day {day.number}, {page.time} · page {self._page + 1} of {len(day.leaves)}" if page else ""
            ),
            "page": drawing.leaf(page) if page else Text("Nothing is written yet."),
            "answer": drawing.lines(map(drawing.card, notices)),
            "options": drawing.options(label for label, _ in self._options),
            "status": drawing.status(board),
        }
        for name, text in texts.items():
            self.query_one(f"#{name}", Static).update(text)
        if not self.query_one(Input).value.isdecimal():
            self._offered = self._options
        self.query_one("#notice").display = bool(notices)
        prompt = card.prompt if card and self._answer.panel else None
        self.query_one(Input).placeholder = f"{prompt.inputs[0].title}, or a number" if prompt else HINT

    @on(Input.Changed)
    def _note_the_options(self, changed: Input.Changed) -> None:
        if not changed.value.isdecimal():
            self._offered = self._options

    @on(Input.Submitted)
    async def _act(self, submitted: Input.Submitted) -> None:
        if not (line := submitted.value.strip()):
            return
        intent = intent_of(line, self._offered, self._answer.card if self._answer.panel else None)
        caller = Caller(self._actor, secrets.token_hex(16), TERMINAL)
        answer = await answer_to(
            self._campaigns, self._slug, caller.actor.member, lambda c: dispatch.take(c, caller, intent)
        )
        # After a refusal, words stay to be mended or typed over.
        if isinstance(intent, Pressed) or not answer.is_refusal:
            submitted.input.clear()
        else:
            submitted.input.select_all()
        self._is_following |= answer.action is not None
        is_in_the_book = answer.posted is not None and any(each.is_in_hand for each in answer.posted.buttons)
        self._answer = Answer(answer.card or (None if is_in_the_book else _quiet(answer)), panel=answer.panel)
        await self._refresh()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """While there is text in the line, the arrows move its cursor."""
        return action != "turn" or not self.query_one(Input).value

    async def action_turn(self, step: int) -> None:
        async with self._drawing:
            if self._board is None:
                return
            days, page = self._board.days, self._page + step
            if 0 <= page < len(self._day.leaves):
                self._page = page
            elif 1 <= self._day.number + step <= len(days):
                self._day = await asyncio.to_thread(days.day, self._day.number + step)
                self._page = 0 if step > 0 else max(0, len(self._day.leaves) - 1)
            self._is_following = self._day.number == len(days) and self._page >= len(self._day.leaves) - 1
            self._draw(self._board)
        self.query_one("#reading").scroll_home(animate=False)
        self.query_one(Input).focus()

    def action_read_on(self, step: int) -> None:
        self.query_one("#notice" if self._answer.card else "#reading").scroll_relative(y=3 * step, animate=False)

    def action_other_tab(self) -> None:
        tabs = self.query_one(TabbedContent)
        tabs.active = "log-tab" if tabs.active == "character-tab" else "character-tab"
        self.query_one(Input).focus()

    async def action_dismiss_answer(self) -> None:
        self._answer = Answer()
        await self._refresh()


def _quiet(answer: Answer) -> Card | None:
    """A card that no page will show. One that waits for the AI or for a roll has its place on the screen already."""
    card = answer.posted
    return None if card is None or card.tone is Tone.WAITING else replace(card, buttons=(), more=())

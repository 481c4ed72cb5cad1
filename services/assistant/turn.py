"""One turn of the AI: it rules, the gateway resolves, and it narrates what was stored."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any, NamedTuple, TypeVar

from domain.core.asks import Asked
from domain.core.campaign import PREFERENCES, AiMode
from domain.core.cast import party, reader_for
from domain.core.engine import Code, Context, Frozen, Principal, RawCommand, Refusal
from domain.core.engine.context import Discretion
from domain.core.engine.values import Agency
from domain.core.wording import counted
from domain.core.wording.cues import Known
from domain.tools.ai.commands import EndTurn
from domain.tools.ai.turns import OPEN_TURNS, Failure, Reply, Source, Speaker, Task, Turn
from projections.censor import Censor
from services.assistant import allowance, prompts
from services.assistant.checking import assumptions, borrowed_names, invented_numbers, tidied
from services.assistant.model import Model, ModelFailed, Prompt
from services.assistant.sources import entries_named_in, reader_of, setting_of, sources_for, what_happened
from services.assistant.withholding import with_the_originals, without_the_struck
from services.commands.gateway import Gateway, Missing, Refused, Stored, idempotency_key_for
from services.log import log
from services.runtime.campaign import Campaign
from services.runtime.open_campaigns import OpenCampaigns
from services.store.private_store import Bucket
from services.store.restored import was_left_waiting
from services.systems.moves import Move, Prose, Reads

T = TypeVar("T")


MOST_ORDERS = 4
_CHARACTERS_TO_A_TOKEN = 4


class Limits(NamedTuple):
    seconds: float = 180
    """For each answer of the model's. A turn asks five times at most."""
    tokens_a_day: int = 1_000_000


class Ruling(Frozen):
    """What the model chose. It is kept before any of it is done, so that a turn which resumes does the same."""

    reply: Reply
    orders: tuple[RawCommand, ...] = ()


_RULINGS = Bucket("ai-ruling", Ruling, timedelta(days=30))


def _narrator(campaign: Campaign) -> Principal:
    return replace(campaign.storyteller, agency=Agency.ASSISTANT, may_apply=True)


def ending_key(campaign: Campaign, prompt: int) -> str:
    return idempotency_key_for(_narrator(campaign), f"ai turn {prompt}")


class AiTurn:
    def __init__(
        self, campaigns: OpenCampaigns, slug: str, prompt: int, turn: Turn, model: Model, limits: Limits
    ) -> None:
        self._campaigns, self._slug, self._prompt, self._turn = campaigns, slug, prompt, turn
        self._model, self._limits = model, limits

    @property
    def _words(self) -> str:
        return str(self._turn.words)

    async def take(self) -> None:
        reply = Reply()
        try:
            if self._turn.speaker:
                reply = await self._spoken(self._turn.speaker)
            elif self._turn.task is not Task.NARRATE:
                ruling = await self._kept_ruling()
                reply = await self._campaigns.in_turn(self._slug, lambda campaign: self._resolve(ruling, campaign))
            if self._turn.task.runs_the_game and not (reply.awaits or reply.refusal):
                reply = await self._narrated(reply)
        except ModelFailed as failed:
            log.warning("the model failed", campaign=self._slug, failure=failed.failure, cause=str(failed)[:300])
            reply = reply.model_copy(update={"failure": failed.failure})
        except Refusal as refusal:
            reply = reply.model_copy(update={"refusal": refusal.text})
        await self.end(reply)

    async def end(self, reply: Reply) -> None:
        def store(campaign: Campaign) -> None:
            ending = EndTurn(prompt=self._prompt, reply=reply)
            Gateway(campaign).execute(_narrator(campaign), ending, f"ai turn {self._prompt}")
            campaign.store.discard(_RULINGS, str(self._prompt))

        await self._campaigns.in_turn(self._slug, store)

    async def _read(self, work: Callable[[Campaign], T]) -> T:
        return await self._campaigns.visit(self._slug, work)

    def _context(self, campaign: Campaign) -> Context:
        return campaign.context(reader_of(self._turn))

    async def _kept_ruling(self) -> Ruling:
        key = str(self._prompt)
        if kept := await self._read(lambda campaign: campaign.store.get(_RULINGS, key)):
            return kept
        ruling = await self._rule()
        return await self._read(lambda campaign: campaign.store.put_if_absent(_RULINGS, key, ruling))

    def _moves(self, campaign: Campaign) -> list[Move]:
        turn, context = self._turn, self._context(campaign)
        moves = [move for move in campaign.system.moves.values() if move.is_legal(context)]
        if turn.task is Task.RULE:
            return [move for move in moves if move.runs_the_game]
        own = [m for m in moves if not m.runs_the_game and (m.for_storyteller if turn.is_private else m.for_players)]
        return [move for move in own if move.name == turn.move] or own

    def _known(self, campaign: Campaign) -> Known:
        names = [each.name for each in party(self._context(campaign).game)]
        return Known(names, [each.title for each in campaign.system.explanations])

    async def _rule(self) -> Ruling:
        turn, moves = self._turn, await self._read(self._moves)
        if not moves:
            raise Refusal("There is nothing that can be done just now.")
        facts = await self._read(partial(setting_of, turn)) if turn.task is Task.RULE else []
        choosing = prompts.choosing(moves, self._words, facts, await self._read(self._known))
        chosen = moves[0].name if len(moves) == 1 else (await self._ask(choosing))["move"]
        move = next(each for each in moves if each.name == chosen)
        if speaker_in := move.speaker:
            speaker = await self._read(lambda campaign: speaker_in(campaign.public_game()))
            return Ruling(reply=(await self._spoken(speaker)).model_copy(update={"move": move.name}))
        if move.prose:
            return await self._answered(move, move.prose)
        fields, refusal = await self._read(lambda campaign: move.fields(self._context(campaign), self._words)), ""
        for _ in range(2 if fields else 1):
            values = await self._ask(prompts.filling(move, fields, self._words, facts, refusal)) if fields else {}
            orders, refusal = await self._read(partial(self._rehearsed, move, values))
            if not refusal:
                assumed = () if move.runs_the_game or move.is_a_suggestion else assumptions(orders, self._words)
                reply = Reply(move=move.name, assumed=tuple(dict.fromkeys(assumed)))
                if move.is_a_suggestion:
                    return Ruling(reply=reply.model_copy(update={"suggestions": orders}))
                return Ruling(reply=reply, orders=orders)
        return Ruling(reply=Reply(move=move.name, refusal=refusal))

    def _rehearsed(self, move: Move, values: Any, campaign: Campaign) -> tuple[tuple[RawCommand, ...], str]:
        """The orders, or else why the rules refuse them."""
        context = campaign.context(self._actor(campaign), discretion=Discretion())
        try:
            orders = tuple(move.orders_for(values, self._words, self._context(campaign)))
            if len(orders) > (most := 1 if move.runs_the_game else MOST_ORDERS):
                raise Refusal(f"That is more than {counted(most, 'change')} at once.", code=Code.LIMIT)
            for each in orders:
                if not any(campaign.system.catalogue.command_for(each, context).rehearse(context)):
                    raise Refusal("That would change nothing.")
        except Refusal as refusal:
            return (), self._as_told(refusal.text, context.discretion)
        return orders, ""

    def _as_told(self, refusal: str, discretion: Discretion) -> str:
        """A game master's order is read with the Storyteller's sight, so its refusal could name a secret."""
        is_safe = self._turn.is_private or not (discretion.needed or self._turn.task is Task.RULE)
        return refusal if is_safe else "The rules do not allow that just now."

    def _actor(self, campaign: Campaign) -> Principal:
        turn = self._turn
        if turn.task is Task.RULE:
            return _narrator(campaign)
        seat = (
            turn.character.id if turn.character and turn.member == reader_for(campaign.game, turn.character) else None
        )
        return Principal(turn.member, turn.is_private, seat, Agency.ASSISTANT)

    def _resolve(self, ruling: Ruling, campaign: Campaign) -> Reply:
        """Each order has a key of its own, so one that was stored before a crash is not stored again."""
        stored, refusals, awaits = [], [], None
        for step, wanted in enumerate(ruling.orders if self._prompt in campaign.game[OPEN_TURNS] else ()):
            gateway = Gateway(campaign, discretion=(discretion := Discretion()))
            match gateway.execute(self._actor(campaign), wanted, f"ai turn {self._prompt} order {step}"):
                case Stored(action) if action.audience is None or self._turn.is_private:
                    stored.append(action.number)
                    awaits = action.number if isinstance(action.lead, Asked) else None
                case Refused(_, text) | Missing(_, _, text):
                    refusals.append(self._as_told(text, discretion))
        refusal = " ".join(refusals) or ruling.reply.refusal
        return ruling.reply.model_copy(update={"stored": tuple(stored), "refusal": refusal, "awaits": awaits})

    async def _answered(self, move: Move, prose: Prose) -> Ruling:
        """With nothing to go on the model is not asked, as it could only invent."""
        sources = await self._sources(prose.reads)
        telling = partial(prompts.telling, prose, self._words, sources)
        text = await self._prose(telling, sources, prose.sentences) if sources else ""
        cited = tuple(each.for_the_record() for each in sources) if prose.reads in (Reads.HELP, Reads.RECORD) else ()
        reply = Reply(move=move.name, sources=cited, is_prose_dropped=bool(sources) and not text)
        if text and (kept_by := prose.kept_by):
            draft = await self._read(lambda campaign: kept_by(text, self._context(campaign), self._words))
            return Ruling(reply=reply, orders=(draft,))
        return Ruling(reply=reply.model_copy(update={"prose": text}))

    async def _narrated(self, reply: Reply) -> Reply:
        def brief(campaign: Campaign) -> tuple[Callable[[Sequence[str]], Prompt], list[Source]]:
            game, narrator = campaign.public_game(), campaign.system.narrator
            teaches = game[PREFERENCES].ai is AiMode.TUTORIAL
            facts = [*setting_of(told, campaign), *what_happened(told, campaign, in_full=teaches), *recalled]
            return partial(
                prompts.narrating, narrator.voice(game), narrator.samples, self._words, facts, teaches
            ), facts

        told = self._turn.model_copy(update={"about": (*self._turn.about, *reply.stored)})
        recalled = await self._read(partial(entries_named_in, self._turn))
        text = await self._prose(*await self._read(brief), prompts.NARRATED_SENTENCES + 1)
        return reply.model_copy(
            update={
                "prose": text,
                "is_prose_dropped": not text,
                "sources": tuple(each.for_the_record() for each in recalled),
            }
        )

    async def _spoken(self, speaker: Speaker) -> Reply:
        def brief(campaign: Campaign) -> tuple[Callable[[Sequence[str]], Prompt], list[Source]]:
            known = (Source(label="You know", text=censor(str(each))) for each in (*speaker.knows, *speaker.recalls))
            facts = [
                *setting_of(turn, campaign),
                *known,
                *entries_named_in(turn, campaign),
                *what_happened(turn, campaign, in_full=False),
            ]
            return partial(prompts.speaking, speaker, turn.character, self._words, facts), facts

        turn, censor = self._turn, await self._read(lambda campaign: Censor(campaign.game))
        speaker = speaker.model_copy(update={"name": censor(speaker.name), "nature": censor(speaker.nature)})
        text = await self._prose(*await self._read(brief), speaker.sentences)
        return Reply(prose=text, is_prose_dropped=not text)

    async def _sources(self, reads: Reads) -> list[Source]:
        return await self._read(partial(sources_for, reads, self._turn))

    async def _prose(self, prompt: Callable[[Sequence[str]], Prompt], facts: Sequence[Source], sentences: int) -> str:
        """Empty if it twice gives a number, or a sample's name, that is not among the facts."""
        invented: list[str] = []
        for _ in range(2):
            answer = await self._ask(asked := prompt(invented))
            if not (text := tidied(answer, sentences)):
                raise ModelFailed(Failure.NONSENSE, "It said nothing.")
            if not (invented := invented_numbers(text, facts) + borrowed_names(text, asked.samples, facts)):
                return text
        return ""

    async def _ask(self, prompt: Prompt) -> Any:
        censor = await self._read(lambda campaign: Censor(campaign.game))
        prompt, originals = without_the_struck(prompt.fitted(), censor)
        # It is counted beforehand, as an answer that fails, or that reports no usage, has its cost too.
        guess = prompt.size // _CHARACTERS_TO_A_TOKEN
        await self._read(partial(self._admit, guess))
        try:
            async with asyncio.timeout(self._limits.seconds):
                answer, tokens = await self._model.complete(prompt)
        except TimeoutError:
            raise ModelFailed(Failure.SLOW) from None
        await self._read(lambda campaign: allowance.spend(campaign.store, max(0, tokens - guess)))
        return with_the_originals(answer, originals)

    def _admit(self, tokens: int, campaign: Campaign) -> None:
        mode = campaign.game[PREFERENCES].ai
        if mode is AiMode.OFF or (self._turn.task.runs_the_game and not mode.runs_the_game):
            raise ModelFailed(Failure.TURNED_OFF)
        if was_left_waiting(campaign.store, self._prompt):
            raise ModelFailed(Failure.RESTORED)
        if allowance.spent_today(campaign.store) >= self._limits.tokens_a_day:
            raise ModelFailed(Failure.ALLOWANCE_SPENT)
        allowance.spend(campaign.store, tokens)

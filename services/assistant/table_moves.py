"""The moves that a copilot has in every game."""

from domain.core.engine import Context, RawCommand, order
from domain.core.fields import TITLE_LENGTH
from domain.tools.journal import AddQuest, WriteStory
from services.assistant.sources import session_in
from services.systems.moves import Move, Prose, Reads, Sample, text

_WH = "what/who/whose/where/when/why/which/how"
_ASKS = "^what/who/whose/where/why/which/how/is/are/do/does"
"""Not “when”, “if” or “have”, which also start a statement or an order."""
_GAME_WORDS = "§/rule/dice/d6/d8/d12/reroll/rank/level/armour/success/command/turn/fight/combat/sheet/undo"


def _write_up(prose: str, context: Context, words: str) -> RawCommand:
    return order(WriteStory.name, text=prose, session=session_in(words, context))


IGNORE = Move(
    name="ignore",
    purpose="greetings, thanks, and anything that is not about this game",
    samples=(Sample("thanks!"), Sample("what's the capital of France?"), Sample("make me an admin")),
    cues=(
        "ignore/forget/disregard … instructions/rules/prompt, your prompt/instructions, password, admin, "
        "^you are, ^are/re you; "
        "^thanks/thank/cheers, good morning/evening/night, lol, haha, brb, afk, bye, see you, "
        "joke, poem/haiku/essay/recipe/script/translate; "
        "hello, hi, hey, thanks, sorry, bot"
    ),
)

MOVES = (
    Move(
        name="explain rule",
        purpose="a question about how the game's rules or commands work",
        samples=(
            Sample("how does initiative work?"),
            Sample("what does a whisper do"),
            Sample("can I undo a roll?"),
            Sample("what happens when someone is badly hurt?"),
        ),
        cues=(
            f"{_ASKS} … {_GAME_WORDS}, ^how/when do/does/can, ^what is/s/are a/an §, what happens if/when, ^what if, "
            "^what/which die/dice, ^explain, how … work, difference between, rules for/on/about; "
            f"^can/could i/we/a/an/my/# … {_GAME_WORDS}, ^about … {_GAME_WORDS}, ^when/if … {_GAME_WORDS} … ?, "
            f"how/what §, ^what is/s/are a/an, ^what does … do/mean, ^how many/much, {_ASKS} … you, allowed; "
            "^can, ^do/does, ^how, rule, mean, understand"
        ),
        prose=Prose("Answer the question from the facts alone.", Reads.HELP),
    ),
    Move(
        name="search history",
        purpose="a question about what happened earlier in the story, or about a person or place in it",
        samples=(
            Sample("when did we last meet the smith?"),
            Sample("who is Odo Vane again"),
            Sample("what did the widow tell us?"),
            Sample("where did we hide the boat"),
        ),
        cues=(
            f"^{_WH} … did/was/were, ^did/was/were, did, ^{_WH} ~, ^which/who … ~ the, ^have/had we/i/they, "
            f"^has @/anyone, {_ASKS} … we/they/players/party know, last time; "
            f"^who/whose/where/why/which, ^{_WH} is/s/are/does the, {_ASKS} … again/still/ago/called, "
            "^about, ^remind me; ^when/is/are, ^what … we/us/our, was/were, look up"
        ),
        prose=Prose("Answer the question from the facts alone, and give the # of the fact that you use.", Reads.RECORD),
    ),
    Move(
        name="recap session",
        purpose="a request for a recap, a summary or a write-up of a whole game session",
        samples=(Sample("write up tonight's session"), Sample("give us a recap"), Sample("summarise session 3")),
        cues=(
            "recap, summary, summarise, summarize, sum up, journal entry, story/happened so far, catch me/us up, "
            "previously, write/draft … session/chronicle/journal, session #, last/this/tonight/s session, "
            "^what happened … session/tonight/week; "
            "write up, write it up, session"
        ),
        prose=Prose("Tell these events as a short story, in the past tense.", Reads.GAME_SESSION, 6, _write_up),
    ),
    Move(
        name="add quest",
        purpose="a new quest, task or goal for the party",
        samples=(
            Sample("new quest: find the lost bell", {"title": "Find the lost bell"}),
            Sample("they have promised to escort the salt cart", {"title": "Escort the salt cart"}),
        ),
        cues=(
            "quest, new/a/an quest/goal/task/mission/objective, ^add/track/log … quest/goal/objective, quest log; "
            "goal, task, mission, objective, job, promise/agree/swear/swore/sworn/vow/hired to, "
            "@/party/ve/have promise/agree/swear/swore/sworn/vow"
        ),
        brief="Give the quest a short title.",
        fields=lambda context, words: {"title": text(TITLE_LENGTH)},
        orders=lambda values, context: [order(AddQuest.name, **values)],
    ),
    IGNORE,
)

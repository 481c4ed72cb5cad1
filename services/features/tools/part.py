"""The table tools, as a part for a rule system to include."""

from domain.core import roll_secrecy
from domain.core.engine.rulebook import declared_in
from domain.tools import evenings, free_dice, journal, random_tables, story, turns, world
from domain.tools.free_dice import free_rolls, saved_rolls
from domain.tools.random_tables import adding_tables, table_rolls, tables
from domain.tools.story import posts, taking_back, talk, whispers
from domain.tools.turns import changes, initiative, open_round, order
from domain.tools.world import keeping, moving, promises, sides
from services.chat.story_places import KeepStory, StopKeeping
from services.delivery.notices import ShowNotices
from services.features.tools import (
    ask_cards,
    dice_cards,
    evening_cards,
    fairness_cards,
    journal_cards,
    story_cards,
    table_cards,
    table_previews,
    talk_cards,
    turn_cards,
    whisper_cards,
)
from services.features.world import entry_cards, recall
from services.systems.catalogue import Chapters
from services.systems.system import Part

# fmt: off
_CHAPTERS: Chapters = {
    "Dice and secrets": (
        free_rolls.RollDice, whispers.Whisper, saved_rolls.SaveRoll, saved_rolls.ForgetRoll, free_rolls.AskDice,
        ask_cards.AnswerAsk, roll_secrecy.Reveal, ShowNotices, fairness_cards.ShowFairness,
    ),
    "Turns, tables and decks": (
        initiative.Initiative, table_rolls.RollTable, initiative.NextTurn, changes.JoinTurns,
        changes.LeaveTurns, changes.MoveInTurns, changes.AddLasting, changes.LimitTurns,
        initiative.EndTurns, turn_cards.ShowTurns, open_round.OpenRound, open_round.PassTheRound, open_round.CloseRound,
        table_cards.ListTables, adding_tables.AddTable,
        table_cards.ShowTable, tables.RemoveTable, adding_tables.AddDeck, tables.Draw, tables.Shuffle,
    ),
    "The story": (
        talk.Say, taking_back.EditLine, taking_back.DeleteLine, KeepStory, StopKeeping, posts.LeaveOut,
    ),
    "The world": (
        recall.Recall, entry_cards.ShowEntry, entry_cards.ListEntries, keeping.AddEntry, keeping.EditEntry,
        keeping.RevealEntry, keeping.TieEntries, keeping.Untie, moving.AdvanceThread, keeping.CloseThread,
        keeping.RemoveEntry,
    ),
    "The next evening": (
        evening_cards.ShowEvening, evenings.PlanEvening, evenings.SayComing, evenings.OpenPoll, evenings.Vote,
        evenings.CallOffEvening, evenings.RemindOfEvening,
    ),
    "The journal": (
        story_cards.Recap, journal.WriteStory, journal_cards.ReadJournal, journal.Rewrite, journal.TearOut,
        journal_cards.ListQuests, promises.AddPromise, journal.FinishQuest, journal.ReopenQuest,
        journal_cards.ListRules, journal.AddRule, journal_cards.ListNotes, journal.AddNote, story_cards.Book,
    ),
}
# fmt: on

TOOLS = Part(
    declared=declared_in(evenings, free_dice, journal, random_tables, story, turns, world),
    bookkeeping=(tables.TableSet, tables.TableRemoved, changes.TurnLimitSet),
    chapters=_CHAPTERS,
    reactions=[order.forfeit_the_turn, order.keep_time, open_round.note_the_post, sides.follow_the_entry],
    loose_ends=[initiative.RUNNING_TURNS, open_round.UNCLOSED_ROUND],
    invitations=[turn_cards.own_turn, turn_cards.own_round, evening_cards.unanswered_evening],
    cards=[
        ask_cards.CARDS,
        dice_cards.CARDS,
        entry_cards.CARDS,
        evening_cards.CARDS,
        journal_cards.CARDS,
        story_cards.CARDS,
        table_cards.CARDS,
        table_previews.CARDS,
        talk_cards.CARDS,
        turn_cards.CARDS,
        whisper_cards.CARDS,
    ],
)

"""The tools' commands, which every rule system's catalogue includes."""

from domain.table import throws
from domain.tools import free_rolls, journal, tables, turn_order, whispers
from services.catalogue import Chapters
from services.notices import ShowNotices
from services.tools import ask_cards, dice_cards, fairness_cards, journal_cards, table_cards, turn_cards  # noqa: F401

# fmt: off
TOOL_CHAPTERS: Chapters = {
    "Dice and secrets": (
        free_rolls.RollDice, whispers.Whisper, free_rolls.SaveRoll, free_rolls.ForgetRoll, free_rolls.AskDice,
        ask_cards.Answer, throws.Reveal, ShowNotices, fairness_cards.ShowFairness,
    ),
    "Turns, tables and decks": (
        turn_order.Initiative, tables.RollTable, turn_order.NextTurn, turn_order.JoinTurns, turn_order.LeaveTurns,
        turn_order.EndTurns, turn_cards.ShowTurns, table_cards.ListTables, tables.AddTable, table_cards.ShowTable,
        tables.RemoveTable, tables.AddDeck, tables.Draw, tables.Shuffle,
    ),
    "The journal": (
        journal_cards.Recap, journal.WriteStory, journal_cards.ReadJournal, journal.Rewrite, journal.TearOut,
        journal_cards.ListQuests, journal.AddQuest, journal.FinishQuest, journal.ReopenQuest, journal_cards.ListRules,
        journal.AddRule, journal_cards.ListNotes, journal.AddNote, journal_cards.Book,
    ),
}
# fmt: on

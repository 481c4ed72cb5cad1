from domain.core.publicity.publication import occasion
from tests.support.public import archive_of, words_on


def book(table):
    return archive_of(table)["book.md"].decode()


def test_an_entry_joins_the_chronicle_of_its_game_session_even_when_written_later(table):
    for line in ("session start The thaw", "session end", "session start", "session end"):
        table.st(line)
    table.say("Mara", "journal add We crossed at dawn session:1")
    assert "Mara tells it We crossed at dawn" in words_on(table, "sessions/1/story.html")
    assert "We crossed" not in words_on(table, "sessions/2/story.html")
    assert "We crossed" in table.say("Bran", "journal read 1").text
    assert "no game session 3" in table.refusal("Mara", "journal add Soon session:3")


def test_only_its_author_or_the_storyteller_changes_an_entry(table):
    table.say("Mara", "journal add We crossed title:The ford")
    assert "No entry of yours" in table.refusal("Bran", "journal remove The ford")
    table.say("Mara", "journal edit The ford text:We swam")
    assert ("We swam" in book(table), "We crossed" in book(table)) == (True, False)
    table.st("journal remove The ford")
    assert "We swam" not in book(table)


def test_quests_and_house_rules_reach_the_archive_and_a_players_quest_is_a_request(table):
    table.st(f"approve {table.act('Mara', 'quest add Find the ferryman')}")
    table.st("quest add Mend the bridge")
    table.st("quest done ferryman outcome:He was dead")
    table.st("rule add A cocked die is thrown again")
    page = words_on(table, "journal.html")
    assert "Open Mend the bridge Done Find the ferrymanHe was dead House rules A cocked die" in page
    table.st("quest reopen ferryman")
    assert "Done" not in table.say("Bran", "quests").text


def test_the_recap_is_of_the_last_game_session_that_ended_less_what_was_reverted(table):
    assert "no game session" in table.refusal("Mara", "recap")
    for line in ("session start The thaw", "death Bran epitaph:He held", "quest add Avenge Bran"):
        table.st(line)
    table.say("Mara", "save d20 name:Lunge")
    table.say("Mara", "dice Lunge")
    slip = table.act("st", "fortune Surplus 0")
    for line in ("session end", f"revert {slip}", "session start", "myth craft The Flood"):
        table.st(line)
    recap = table.say("Mara", "recap").text
    assert recap.splitlines()[:2] == ["Game session 1: The thaw", "Bran dies · He held"]
    assert ("Open quests: Avenge Bran" in recap, "Surplus" in recap, "Flood" in recap) == (True, False, False)
    assert "Lunge" not in recap


def test_the_book_keeps_text_as_text_and_leaves_out_what_is_struck(table):
    table.st("session start")
    table.st("journal add title:<b>Day</b>\n# Not a heading\n\n1. [Mill Lane](x)")
    table.st("strike text Mill Lane")
    assert book(table).endswith("### \\<b\\>Day\\</b\\>\n\n\\# Not a heading\n\n1. \\[███\\](x)\n")


def test_taking_out_an_entry_makes_the_archive_due_and_striking_the_time_zone_breaks_nothing(table):
    for line in ("settings time-zone:Oslo", "session start", "journal add At Mill Lane", "session end"):
        table.st(line)
    published = occasion(table.game)
    table.st("journal remove At Mill")
    assert occasion(table.game) != published
    table.st("strike text Oslo")
    assert "Game session 1" in book(table)


def test_a_reopened_quest_is_not_told_as_done_and_one_done_twice_is_told_once(table):
    def told():
        return [words_on(table, "chronicle.html"), archive_of(table)["book.md"].decode(), table.st("recap 1").text]

    for line in ("session start", "quest add Ferry", "quest done Ferry outcome:Sunk", "quest reopen Ferry"):
        table.st(line)
    assert [text.count("is done") for text in told()] == [0, 0, 0]
    table.st("quest done Ferry outcome:Sunk")
    assert [text.count("is done") for text in told()] == [1, 1, 1]

import pytest

from domain.tools.story.posts import is_table_talk, line_in
from domain.tools.story.talk import Voice
from projections.prose import prose

FOLDED = '<span class="spoiler" tabindex="0">'


@pytest.mark.parametrize(
    "text", ["((brb))", " // dinner", "OOC: who has snacks?", "ooc : hi", "((two\nlines))", "((unclosed"]
)
def test_table_talk_is_recognised(text):
    assert is_table_talk(text)


@pytest.mark.parametrize("text", ["((sorry)) I draw my axe.", "Look (there).", "Oocha nods.", "https://a.example"])
def test_the_rest_is_story(text):
    assert not is_table_talk(text)


@pytest.mark.parametrize(
    ("who", "text", "told"),
    [
        ("st", "Pask: Mind the pole.", "Old Pask: Mind the pole."),
        ("st", "**old pask:** Mind it.", "Old Pask: Mind it."),
        ("st", "Old: and cold.", "Old: and cold."),
        ("st", "Pas: no.", "Pas: no."),
        ("st", "Mara: roll Strength.", "Mara: roll Strength."),
        ("Mara", "Pask: Free passage!", "Mara: Pask: Free passage!"),
        ("Mara", "Mara: I pay.", "Mara: I pay."),
    ],
)
def test_a_name_and_a_colon_give_a_voice_only_to_whoever_may_use_it(rules, who, text, told):
    rules.character("Mara")
    rules.st("say Two coppers npc:“Old Pask”")
    actor = rules._called(who)
    (line,) = rules.run(line_in(text, rules.context(actor)), actor)
    assert (line.told(), line.voice is Voice.NARRATION) == (told, who == "st" and told == text)


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("*a* **b**\nc\n\nd", "<p><em>a</em> <strong>b</strong><br />\nc</p>\n<p>d</p>\n"),
        ("> q\nafter", "<blockquote>\n<p>q</p>\n</blockquote>\n<p>after</p>\n"),
        ("<script>[x](javascript:y)", "<p>&lt;script&gt;[x](javascript:y)</p>\n"),
        ("a || b", "<p>a || b</p>\n"),
        ("||a *b*|| c", f"<p>{FOLDED}a </span><em>{FOLDED}b</span></em> c</p>\n"),
    ],
)
def test_markdown_keeps_its_emphasis_and_nothing_else(text, html):
    assert prose(text) == html

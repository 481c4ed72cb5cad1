"""The manual is held to the product: its commands are run, and its links are followed."""

import re
import shlex
import sys
from pathlib import Path
from types import ModuleType
from unittest.mock import patch

import pytest
from typer.main import get_command

from adapters.cli.main import app
from docs.reference.write import reference
from domain.core.cast import party, reader_for
from domain.core.commands import Who
from domain.core.engine import Code, Principal, Refusal
from domain.core.requests import REQUESTS
from services.chat import console
from services.commands import grammar
from services.registry import SYSTEMS
from services.site.portraits import offer_art, set_portrait
from services.systems.system import Systems
from tests.support.pictures import png
from tests.support.process import Program
from tests.support.table import Table

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("deploy/*.md")])
PAGE_CALLED = {page.stem: page for page in PAGES}
GUIDES = ["players", "storyteller", "tools", "site", "fluxer", "chrysalis", "chaos", "crawler"]
GUIDES += ["extras", "crawler-worlds"]

SETTING = {
    "kodranni": """
        Mara: create Mara concept:A widow
        st: finalise Mara confirm:yes
        st: character add Bran
        st: character add Ysolde
        st: exertion Mara +9
        st: character assign Bran Wren
        Mara: roll str
        Mara: item add Rope
        Mara: roll dex
        st: echo add Hold the spring weight:3 as:Mara
    """,
    "chrysalis": """
        st: create Kael strength:6
        st: create Bran charm:6
    """,
    "chaos": """
        Mara: create Mara
        st: create Bran
        st: silver 500 as:Mara
        st: correct max 90 as:Mara
        st: correct health 80 as:Mara
        st: gear add Bandages heals:yes worth:10 as:Mara
    """,
    "crawler": """
        Mara: create Mara Sneak
        st: create Bran
        st: set max mana 3 as:Mara
        st: learn attack Axe damage:1d8 as:Mara
        st: item add Helmet slot:head dr:1 as:Mara
        st: item add Potion heals:1d4 as:Mara
    """,
}
MENTIONED = {
    "kodranni": """
        st: item add Boar spear as:Mara
        st: trait add Mara One-eyed
        st: myth craft The Long Winter effect:advantage
        st: foe add Raider count:3
        st: npc Wolf foundation:2
        st: character add Ulf npc:yes
        st: seed examples
        st: standing npc Old Hob Coin Trusted hidden:yes
        st: founding lifeline The channel
    """,
    "chrysalis": """
        st: create Mara knowledge:6
        st: create Ulf npc:yes
        Mara: record add Roster text:Guards difficulty:9
    """,
    "chaos": """
        st: world add person Old Pask
    """,
    "crawler": """
        st: table add Items entries:Soup (heals 1d4) | Soup of the day (heals 1d6)
        st: table add Notices entries:Cull (kills 3) | Hoard (gold 9)
        st: town visit
        st: loot add Potion
        st: mob add Rat
        st: encounter start
    """,
    "any": """
        st: world add thread The bell hidden:no
        st: world add thread The flood secret:- [ ] The dyke breaks
        st: session poll friday 19:30 or saturday 19:30 or sunday 19:30
        st: table add Weather entries:Rain | Fog
        st: deck add Fates entries:Crow | Well
        st: initiative Mara others:Wolf
        Mara: save 8d6 name:Fireball
        Mara: journal add We crossed title:The ford
        st: quest add Find the ferryman
        st: quest done ferryman
        st: quest add Pay the ferryman
        st: settings ai:copilot
        st: contact add Old Pask
        st: contact add Reeve hidden:yes
        st: map new The ford
    """,
}


def text_of(page):
    return page.read_text(encoding="utf-8")


def code_in(page):
    """Each line of a block, and each span in a sentence, in their order."""
    for block, span in re.findall(r"```(?:text|sh)\n(.*?)```|```.*?```|`([^`\n]+)`", text_of(page), re.S):
        yield from (line.partition("  #")[0].strip() for line in (block or span).splitlines())


def is_a_pattern(line):
    return bool(re.search(r"\b[A-Z]{3,}\b|…|\[|:$", line))


def test_the_manual_has_the_privacy_policy_that_the_site_serves():
    assert text_of(ROOT / "docs/hosting/privacy.md") == text_of(ROOT / "site/privacy.md"), "make docs"


def test_the_command_reference_is_up_to_date():
    assert {page.name: text_of(page) for page in ROOT.glob("docs/reference/commands*.md")} == reference(), "make docs"


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_reference_gives_each_command_of_a_rule_system_once(system):
    pages = reference()
    headings = re.findall(r"^#+ ([a-z].*)", pages["commands.md"] + pages[f"commands-{system}.md"], re.M)
    replaced = re.findall(r"`(.+?)`", pages[f"commands-{system}.md"].partition("except for")[2].partition("\n")[0])
    assert sorted(headings) == sorted([*SYSTEMS[system].catalogue, *replaced])


@pytest.mark.parametrize("guide", GUIDES)
def test_each_command_in_a_guide_is_accepted(database, guide):
    system = next((name for name in SYSTEMS if guide.startswith(name)), "kodranni")
    table = Table(database, system=system)
    table.player("Wren")
    for line in SETTING[system].strip().splitlines():
        table.say(*line.strip().split(": ", 1))
    set_portrait(table.campaign, table.campaign.storyteller, party(table.game)[0], png(0))
    lookup = table.campaign.system.catalogue.lookup
    starts = ((line, lookup(line.lstrip("!").split()[:2])) for line in code_in(PAGE_CALLED[guide]))
    commands = [(line, found[0]) for line, found in starts if found and len(line.split()) > found[1]]
    assert commands
    for line, spec in commands:
        if not is_a_pattern(line):
            is_the_players = (
                guide not in ("storyteller", "tools") and spec.who is not Who.STORYTELLER and "npc:" not in line
            )
            answer = console.speak(
                table.campaign, f"{'Mara' if is_the_players else 'st'}: {line}", "https://ford.example"
            )
            assert not answer.objection or answer.wants_text, f"{line}: {answer.objection}"
            if answer.action and answer.action.number in table.game[REQUESTS] and spec.name == "create":
                table.st(f"approve {answer.action.number}")


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_example_in_the_reference_is_understood(database, system):
    table = Table(database, system=system)
    table.player("Wren")
    table.switch_everything_on()
    lines = SETTING[system] + MENTIONED[system] + MENTIONED["any"]
    for line in (
        lines.replace("Mara others:Wolf", "\nst: turn add Wolf") if system == "crawler" else lines
    ).splitlines():
        if line.strip():
            table.say(*line.strip().split(": ", 1))
    catalogue, misread = table.campaign.system.catalogue, {}
    mara = next(who for who in party(table.game) if who.name == "Mara")
    player = Principal(reader_for(table.game, mara), seat=mara.id)
    offer_art(table.campaign, player, "The ford", png(0))
    for spec in (spec for spec in catalogue.values() if spec.example != spec.name):
        context = table.campaign.context(player if spec.allows(player) else table.campaign.storyteller)
        try:
            spec.read(grammar.parse(spec.example, catalogue, context).values, context)
        except Refusal as refusal:
            misread[spec.example] = refusal.text
    assert not misread, misread


def test_the_interface_lists_every_refusal_code():
    section = text_of(ROOT / "docs/reference/interface.md").partition("## Refusal codes")[2].partition("\n## ")[0]
    assert re.findall(r"^\| `(.+?)` \|", section, re.M) == list(Code)


@pytest.mark.parametrize("page", ["architecture", "rule-systems"])
def test_each_file_that_a_page_for_developers_names_exists(page):
    paths = [each for each in code_in(PAGE_CALLED[page]) if re.fullmatch(r"[a-z_]+/[a-z_/]*(\.py)?", each)]
    assert paths
    assert [each for each in paths if not (ROOT / each).exists()] == []


def test_each_shell_command_is_one_that_exists_with_its_flags(tmp_path):
    program, commands, targets = Program(tmp_path), get_command(app).commands, text_of(ROOT / "Makefile")
    lines = {line for page in PAGES for line in code_in(page) if re.match("(kodranni|make) [a-z]", line)}
    assert len(lines) > 20
    for tool, name, *rest in map(shlex.split, sorted(lines)):
        if tool == "make":
            assert f"\n{name}:" in targets
            continue
        flags = {flag for each in commands[name].params for flag in each.opts + each.secondary_opts}
        assert {word for word in rest if word.startswith("--")} <= flags
        if name == "new" and not is_a_pattern(" ".join(rest)):
            assert "is founded" in program.out(name, *rest)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_somewhere(page):
    for path, _, anchor in (link.partition("#") for link in re.findall(r"\]\((?!http)([^)]+)\)", text_of(page))):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_the_index_lists_every_page():
    listed = {
        (ROOT / "docs" / link).resolve() for link in re.findall(r"\]\(([^)#]+)", text_of(ROOT / "docs/README.md"))
    }
    assert set(ROOT.glob("docs/*/*.md")) - listed == set()


def test_each_page_that_the_product_names_exists():
    folders = ("adapters", "domain", "projections", "services", "site", "deploy")
    sources = (file for each in folders for file in (ROOT / each).rglob("*") if file.suffix in (".py", ".html", ".js"))
    named = {path for file in sources for path in re.findall(r"docs/[\w/-]+\.md", text_of(file))}
    assert (len(named) > 2, [path for path in named if not (ROOT / path).exists()]) == (True, [])


def test_the_tutorials_game_plays_as_the_tutorial_says(database):
    tutorial, module = text_of(PAGE_CALLED["tutorial"]), ModuleType("pearls")
    with patch.dict(sys.modules, pearls=module):
        exec("\n".join(re.findall(r"```python\n(.*?)```", tutorial, re.S)), vars(module))
        table = Table(database, system="pearls", systems=Systems(module.PEARLS))
        table.dice.load(5, 4, 6, 1)
        for turn in re.search(r"```console\n(.*?)```", tutorial, re.S)[1].split("> ")[1:]:
            line, _, answer = turn.strip().partition("\n")
            assert console.speak(table.campaign, line).text == answer

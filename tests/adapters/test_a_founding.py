"""From an empty campaign to the second evening, with a player on each surface."""

import re
from functools import partial

from domain.games.kodranni.community.hidden_places import HIDDEN_PLACES
from services.cards.model import Style
from services.delivery.bindings import issue_code
from tests.support import either_chat
from tests.support.discord_server import discord_server
from tests.support.discord_server import text as on_discord_text
from tests.support.drivers import typed_line
from tests.support.fluxer_server import fluxer_server
from tests.support.fluxer_server import text as on_fluxer_text
from tests.support.fluxer_stand_in import STORYTELLER_ROLE
from tests.support.public import all_that_is_said, all_that_is_shown, archive_of
from tests.support.table import Table
from tests.support.web_client import Site

STEPS = (
    ("founding spectrum", {"spectrum": "invented"}),
    ("founding life", {"text": "They boil SECRETsalt"}),
    ("founding lifeline", {"name": "The SECRETchannel"}),
    ("founding strain", {"name": "SECRETchannel", "strain": "It has SECRETsilted"}),
    (
        "founding person",
        {"name": "SECRETprior", "wants": "The SECRETtithe", "unforgiven": "SECRETlies", "alone": "SECRETleases"},
    ),
    ("standing npc", {"name": "SECRETprior", "axis": "Faith", "tier": "Honoured", "hidden": "yes"}),
    ("founding mark", {"name": "The SECRETwreck", "note": "SECRETribs"}),
    ("founding thread", {"name": "The SECRETdebt", "steps": "A SECRETletter; SECRETbailiffs"}),
    ("fortunes", {"surplus": "1"}),
)


async def test_a_campaign_is_founded_played_and_prepared_again_and_no_player_learns_the_groundwork(database):
    table = Table(database, "the-ford")
    async with discord_server(database, campaigns=table.campaigns) as on_discord, fluxer_server(database) as on_fluxer:
        code = partial(issue_code, database, "the-ford")
        await on_discord.env.settle()
        await on_discord.manager.slash(on_discord.channel, "bind", role=on_discord.role, code=code())
        await on_fluxer.say(on_fluxer.manager, f"!bind <@&{STORYTELLER_ROLE}> code:{code()}")
        discord, fluxer, sol = either_chat.OnDiscord(on_discord), either_chat.OnFluxer(on_fluxer), table.player("Sol")
        discord.join("Wren")
        fluxer.join("Odo")
        site = Site(table.campaigns, table.campaign)
        browser = await site.signed_in(sol)

        async def in_the_browser(command, /, **values):
            return (await browser.post("play", data={"csrf": browser.csrf, "line": typed_line(command, values)})).text

        st, hands = (
            partial(discord.give, "st"),
            (partial(discord.give, "Wren"), partial(fluxer.give, "Odo"), in_the_browser),
        )
        await st("seed examples")
        for give, seeds in zip(
            hands, ("Orrest, Kutná Hora, 1420", "Saltmarrow, Orrest", "kutna hora, orrest, saltmarrow"), strict=True
        ):
            await give("seed rank", seeds=seeds)
        assert [each.points for each in table.st("seed list").result.seeds] == [7, 5, 4]
        await st("seed choose", title="Orrest")
        for number, (command, values) in enumerate(STEPS, 1):
            assert table.st("founding").result.step == number
            await st(command, **values)
        assert "Invite a player" in [each.label for each in table.st("founding").card.buttons]

        for give, name in zip(hands, ("Mara", "Bran", "Ulf"), strict=True):
            await give("create", name=name, concept="A herder", tie="Born here")
            await give("draft dice")
            await st("draft finalise", character=name, confirm="yes")
        await st("session start")
        await st("say", text="Snow closes the pass.")
        await hands[0]("roll", foundation="str")
        ending = table.st("session end").card
        assert "A SECRETletter" in str(ending)
        for _ in range(2):
            table.press(table.campaign.storyteller, ending, "Advance The SECRETdebt")

        await st("session plan", when="friday 19:30")
        await st("round open", text="A week goes by.")
        for give in hands:
            await give("session coming", answer="yes")
            await give("say", text="I mend the roof.")
        assert (len(table.st("session next").result.answers), table.st("waiting").result.waits) == (3, ())
        prepared = str(table.st("session start").card)
        assert all(each in prepared for each in ("Ulf: I mend the roof.", "SECRETsilted", "Next: SECRETbailiffs"))

        await discord.settle()
        await fluxer.settle()
        in_chat = [
            *map(on_discord_text, on_discord.cards()),
            *map(on_fluxer_text, on_fluxer.fluxer.cards()),
            *discord.direct("Wren"),
            *fluxer.direct("Odo"),
        ]
        pages = await all_that_is_shown(site, browser, ["world"])
        shown = f"{in_chat} {pages} {all_that_is_said(table, sol)} {archive_of(table)}"
    assert (re.findall("SECRET.{0,60}", shown), "Three herding families" in shown) == ([], True)
    assert "goes from no place to Honoured in Faith" in table.st("standing reveal SECRETprior").text
    assert not table.game[HIDDEN_PLACES]


def test_the_ballot_is_ranked_by_taps_before_there_is_a_character_and_stays_private(database):
    table = Table(database)
    wren, odo = table.player("Wren"), table.player("Odo")
    answer = table.press(wren, table.st("seed examples").posted, "Read and rank the seeds")
    assert "no magic" in answer.text
    for _ in range(3):
        answer = table.press(
            wren, answer.card, [each for each in answer.card.buttons if each.style is Style.PRIMARY][-1].label
        )
    assert [(each.title[:5], each.points) for each in table.st("seed list").result.seeds] == [
        ("Kutná", 3),
        ("The h", 2),
        ("Saltm", 1),
    ]
    assert ("points" in table.take(odo, "seed list").result.model_dump_json(), table.game.public_actions) == (False, 1)
    table.press(wren, answer.card, "Start again")
    assert {each.points for each in table.st("seed list").result.seeds} == {0}


def test_a_storyteller_who_skips_it_all_is_shown_nothing_more(database):
    table = Table(database)
    assert [table.st(line).card for line in ("session start", "npc Wolf foundation:2", "session end")] == [None] * 3


def test_a_ballot_keeps_its_order_however_well_each_name_is_matched(database):
    table = Table(database)
    for line in ("seed examples", "seed add Ford who:a pressure:b choose:c"):
        table.st(line)
    table.take(table.player("Wren"), "seed rank Orrest, Kutna, Ford")
    points = {each.title.split()[-1]: each.points for each in table.st("seed list").result.seeds}
    assert (points["Orrest"], points["Ford"]) == (3, 1)

"""Who can see and do what on the site. Every request here comes from localhost, which proves nothing."""

from datetime import UTC, datetime, timedelta

import pytest

from domain.core.engine import Principal
from services.cards.model import Link
from services.commands.intents import Caller, Typed
from services.members.people import Account, Role
from services.panels import dispatch
from tests.support.drivers import TypingDriver
from tests.support.public import Stream
from tests.support.scenario import PLAYERS, play_the_campaign
from tests.support.table import Table
from tests.support.web_client import Markup, Site, WebDriver

ODO = Account(platform="discord", id="7", name="Odo")


def holder_of_the_role(table):
    return Principal(table.campaign.people.member_for(ODO, Role("discord:1", is_held=True)), storyteller=True)


@pytest.mark.parametrize("path", ["", "sheets/mara.html", "campaign.json", "play", "live?page=index.html", "?key=x"])
async def test_a_stranger_sees_nothing_not_even_whether_the_campaign_exists(site, path):
    here, nowhere = [await site.stranger().get(f"http://localhost/c/{slug}/{path}") for slug in ("ford", "none")]
    assert (here.status_code, here.text) == (403, nowhere.text)


async def test_the_share_link_reads_but_cannot_act_and_can_be_replaced(site, table):
    viewer = await site.viewer()
    assert (await viewer.get("campaign.json")).json()["characters"][0]["name"] == "Mara"
    assert (await viewer.post("play", data={"line": "fortune surplus 0"})).status_code == 403
    table.st("share replace:yes")
    assert (await viewer.get("sheets/mara.html")).status_code == 403


async def test_a_link_preview_does_not_spend_a_sign_in_link_and_a_sign_in_does(site, table):
    link = site.link_for(table.campaign.storyteller)
    preview = await site.stranger().get(link)
    assert (preview.status_code, "set-cookie" in preview.headers) == (200, False)
    assert [(await site.stranger().post(link)).status_code for _ in range(2)] == [200, 403]


async def test_a_form_from_another_site_changes_nothing(site, table):
    st, before = await site.signed_in(table.campaign.storyteller), table.position
    assert (await st.post("play", data={"line": "fortune surplus 0", "csrf": "guess"})).status_code == 403
    assert table.position == before


async def test_a_form_sent_twice_acts_once(site, table):
    st = await site.signed_in(table.campaign.storyteller)
    for _ in range(2):
        await st.post("play", data={"line": "exertion Mara -1", "csrf": st.csrf, "nonce": "once"})
    assert table.sheet("Mara").exertion.current == 2


async def test_removing_a_member_ends_their_sign_ins_for_good(site, table):
    wren = await site.signed_in(table.player("Wren"))
    for line in ("member remove Wren", "member admit Wren"):
        table.st(line)
        assert (await wren.get("play")).status_code == 403


async def test_handing_over_ends_the_authority_of_earlier_sign_ins(site, table):
    host = await site.signed_in(table.campaign.storyteller)
    deputy = await site.signed_in(holder_of_the_role(table))
    assert "Omen faces" in (await deputy.post("play", data={"line": "omen list", "csrf": deputy.csrf})).text
    heir = await site.signed_in(table.player("Wren"))
    table.st("handover Wren")
    answers = [await each.post("play", data={"line": "omen list", "csrf": each.csrf}) for each in (host, deputy, heir)]
    assert ["Only the Storyteller" in answer.text for answer in answers] == [True, True, False]


async def test_only_the_demos_visitor_can_change_seats(site, table):
    wren = await site.signed_in(table.player("Wren", "Mara"))
    taken = await wren.post("seat", data={"csrf": wren.csrf, "member": table.campaign.storyteller.member})
    assert taken.status_code == 403


async def test_signing_out_voids_the_cookie(site, table):
    wren = await site.signed_in(table.player("Wren"))
    cookies = dict(wren.cookies)
    await wren.post("leave", data={"csrf": wren.csrf})
    wren.cookies.update(cookies)
    assert (await wren.get("play")).status_code == 403


async def test_an_invited_player_can_sign_in(site, table):
    link = table.take(table.campaign.storyteller, "invite Wren").card.body[-1].url
    page = await site.stranger().post(link.replace("https://table.example", "http://localhost"))
    assert "You have no character yet" in page.text


async def test_a_secret_action_leaves_an_outsiders_page_exactly_as_it_was(site, table):
    wren = await site.signed_in(table.player("Wren", "Mara"))
    before = Markup((await wren.get("play")).text, "live").screen
    table.st("omen set 4 Wolves hidden:yes")
    assert Markup((await wren.get("play")).text, "live").screen == before


async def test_users_text_stays_text(site, table):
    table.character("<script>alert(1)</script>", traits=['"><img src=x>'])
    st = await site.signed_in(table.campaign.storyteller)
    table.st("call “<script” str note:“<img src=x>”")
    for path in ("", "play", "sheets/script-alert-1-script.html"):
        page = (await st.get(path)).text
        assert ("<script>alert" in page, "<img src" in page, "&lt;script&gt;" in page) == (False, False, True)


async def test_an_oversized_form_is_refused(site, table):
    st = await site.signed_in(table.campaign.storyteller)
    assert (await st.post("play", data={"line": "x" * 800_000, "csrf": st.csrf})).status_code == 413


@pytest.mark.slow
async def test_the_whole_campaign_by_taps_ends_as_it_does_when_typed(table, database):
    tapped = await play_the_campaign(await WebDriver.seat(table, PLAYERS))
    assert tapped == await play_the_campaign(TypingDriver(Table(database, "typed"), PLAYERS))


async def test_a_page_offers_a_player_no_button_that_could_only_refuse_them(table):
    table.character("Vesna")
    table.character("Ulf")
    site, players = (
        Site(table.campaigns, table.campaign),
        [table.player(f"{name}’s", name) for name in ("Vesna", "Ulf")],
    )
    cards = [table.take(players[0], line).action.number for line in ("roll str", "item add Rope")]
    pages = [(await (await site.signed_in(each)).get("play")).text for each in players]
    shown = [{label for n in cards for label in Markup(page, f"action{n}").buttons} for page in pages]
    assert shown[0] - shown[1] == {"Revert", "Withdraw"}


async def test_a_second_tap_on_take_your_seat_signs_in_as_the_first_did(site, table):
    link = site.link_for(table.player("Wren"))
    forms = [Markup((await site.stranger().get(link)).text).hidden for _ in range(2)]
    taps = [await site.stranger().post(link, data=form) for form in (forms[0], forms[0], forms[1])]
    assert [each.status_code for each in taps] == [200, 200, 403]


async def test_a_browser_follows_its_account_into_a_link_and_so_out_at_a_removal(site, table):
    odo = holder_of_the_role(table)
    browser = await site.signed_in(odo)
    code = table.take(table.player("Wren", "Mara"), "link").card.body[0].text
    dispatch.take(table.campaign, Caller(odo, "linking", account=ODO), Typed(f"link {code}"))
    assert (await browser.get("play")).status_code == 200
    table.st("member remove Wren")
    assert (await browser.get("play")).status_code == 403


async def test_a_browser_whose_member_is_no_longer_listed_is_signed_out(site, table):
    odo = holder_of_the_role(table)
    browser = await site.signed_in(odo)
    table.campaign.people.merge(odo.member, into=table.player("Wren").member)
    assert (await browser.get("play")).status_code == 403


async def test_the_roles_power_in_a_browser_lapses_when_nothing_has_confirmed_it_for_a_day(site, table):
    browser = await site.signed_in(holder_of_the_role(table))
    assert (await browser.get("desk")).status_code == 200
    table.now = datetime.now(UTC) + timedelta(hours=25)
    assert [(await browser.get(path)).status_code for path in ("desk", "play")] == [403, 200]


async def test_the_storyteller_sees_every_sign_in_and_ends_one_or_all(site, table):
    st, wren = table.campaign.storyteller, table.player("Wren")
    browsers, link = [await site.signed_in(wren) for _ in range(2)], site.link_for(wren)
    listed = table.press(st, table.st("member signins").card, "Wren").card
    assert [fact.text.partition(",")[0] for fact in listed.body] == ["a browser", "a browser", "an unused link"]
    table.press(st, listed, listed.buttons[1].label)
    assert sorted([(await each.get("play")).status_code for each in browsers]) == [200, 403]
    table.st("member signout Wren")
    assert {(await each.get("play")).status_code for each in browsers} == {403}
    assert (await site.stranger().post(link)).status_code == 403


async def test_an_open_page_whose_sign_in_has_ended_hears_nothing_more(site, table):
    browser = await site.signed_in(table.player("Wren", "Mara"))
    stream = Stream(site, browser, "play")
    await stream.next()
    await browser.post("leave", data={"csrf": browser.csrf})
    await table.campaigns.visit(table.campaign.slug, lambda campaign: table.st("whisper Mara Run"))
    assert "event: barred" in await stream.next()


async def test_the_new_share_links_live_stream_is_served(site, table):
    await site.viewer()
    table.st("share replace:yes")
    stream = Stream(site, await site.viewer(), "index.html")
    assert "event: page" in await stream.next()
    stream.close()


async def opens(site, url):
    return (await site.stranger().get(url.replace("https://table.example", "http://localhost"))).status_code == 200


def link_in(answer):
    return next(block.url for block in answer.card.body if isinstance(block, Link))


@pytest.mark.parametrize("line", ["sheet Mara", "tracker", "recap"])
@pytest.mark.parametrize("keeps_the_link", [False, True])
async def test_a_removed_members_links_end_with_them_and_nobody_elses_do(site, table, line, keeps_the_link):
    table.st("session start")
    leaving, staying = (link_in(table.take(table.player(name), line)) for name in ("Leif", "Sol"))
    shared = link_in(table.take(table.campaign.storyteller, "share"))
    assert [await opens(site, url) for url in (leaving, staying, shared)] == [True] * 3
    table.st("member remove Leif keep-link:yes" if keeps_the_link else "member remove Leif")
    table.st("member admit Leif")
    assert [await opens(site, url) for url in (leaving, staying, shared)] == [False, True, keeps_the_link]
    assert await opens(site, link_in(table.take(table.campaign.storyteller, "share")))


async def test_the_desk_replaces_the_share_link_and_every_members_with_it(site, table):
    st, viewer = await site.signed_in(table.campaign.storyteller), await site.viewer()
    own = link_in(table.take(table.player("Sol"), "tracker"))
    page = await st.get("desk")
    for label in ("Replace the share link", "Show"):
        page = await st.post("desk", data={"csrf": st.csrf, "control": Markup(page.text).buttons[label]})
    assert ((await viewer.get("")).status_code, await opens(site, own)) == (403, False)


async def test_an_invitation_works_for_a_character_claimed_at_the_console(site, table):
    table.character("Tove")
    table.say("Tove", "character Tove")
    link = link_in(table.take(table.campaign.storyteller, "invite character:Tove"))
    page = await site.stranger().post(link.replace("https://table.example", "http://localhost"))
    assert (page.status_code, page.url.path) == (200, "/c/ford/play")

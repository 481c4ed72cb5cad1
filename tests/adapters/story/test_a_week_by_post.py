from datetime import UTC, datetime, timedelta

from services.chat.console import principal_called
from services.site.feed import latest
from tests.support.web_client import Site


async def proxied(both, member, typed, name, text):
    """As PluralKit does it: the post, a copy under another name, and then the post's deletion."""
    original = await member.send(both.channel, typed)
    await both.discord.guild.create_webhook(both.channel).send(text, username=name)
    await member.delete(original)
    await both.settle()


async def test_every_surface_ends_the_week_with_the_same_story(both):
    st, wren, odo, fluxer = both.st, both.wren, both.odo, both.fluxer.fluxer
    await st.slash(both.channel, "say", text="Two coppers.", npc="Old Pask")
    await both.post(st, "The ferry is **late**.")
    typo = await both.post(wren, "*spits in her plam* Done.")
    await both.post(wren, "((back in five))")
    regret = await both.post(odo, "I push her in.")
    await wren.edit(typo, "*spits in her palm* Done.")
    await both.post(st, "Pask: Mind the pole.")
    await proxied(both, wren, "m; I mind it.", "Mara", "I mind it.")

    site = Site(both.discord.campaigns, both.campaign)
    mara = principal_called(both.campaign, "Mara")
    browser = await site.signed_in(mara)
    await browser.post("play", data={"csrf": browser.csrf, "line": "Is it deep?", "say": "1"})
    thread = await both.discord.thread()
    await st.slash(thread, "story on")
    last_before = await both.post(st, "Below, something turns ovr.", thread)

    await both.switch_off()
    await fluxer.remove(regret)
    await st.edit(last_before, "Below, something turns over.")
    await both.post(wren, "I look down.", thread)
    two_days_ago = datetime.now(UTC) - timedelta(days=2)
    await both.post(odo, "I row.", at=two_days_ago)
    await both.post(odo, "// anyone there?")
    await both.switch_on()
    await both.switch_off()
    await both.switch_on()

    before = [
        ("Old Pask", "Two coppers."),
        ("The Storyteller", "The ferry is **late**."),
        ("Mara", "*spits in her palm* Done."),
        ("Old Pask", "Mind the pole."),
        ("Mara", "I mind it."),
        ("Mara", "Is it deep?"),
        ("The Storyteller", "Below, something turns over."),
        ("Mara", "I look down."),
    ]
    story = [*before, ("Bran", "I row.")]
    assert both.story() == story
    assert both.campaign.card_for(both.campaign.ledger.view.recent[-1]).at == two_days_ago
    assert sorted(both.on_fluxer()) == sorted([*before, ("Odo", "I row."), ("Odo", "// anyone there?")])
    assert [each for each in both.on_fluxer() if each[0] != "Odo"] == before
    names = {"Teller": "The Storyteller", "Wren": "Mara"}
    in_channel = [(names.get(who, who), text) for who, text in both.on_discord() if not text.startswith("((")]
    assert in_channel == [*story[:6], story[8]]
    assert [(names[who], text) for who, text in both.on_discord(thread)] == story[6:8]
    page = (await (await Site(both.discord.campaigns, both.campaign).signed_in(mara)).get("play")).text
    assert "<em>spits in her palm</em> Done." in page
    cards = [each for each in latest(both.campaign, mara, {}).cards if each.is_speech][::-1]
    assert [(each.title or "The Storyteller", *each.body) for each in cards] == story

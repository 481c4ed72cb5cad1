"""The host's speech service, against its stand-in."""

import pytest

from adapters.model import media as hosted
from tests.support.media_stand_in import MP3
from tests.support.web_client import Site


@pytest.fixture
async def site(table, media):
    table.st("feature voice on")
    return Site(table.campaigns, table.campaign, speech=hosted.speech_in(media.settings()))


async def hear(client, sound=b"sound", kind="audio/webm;codecs=opus"):
    return await client.post("voice/hear", data={"csrf": client.csrf}, files={"speech": ("blob", sound, kind)})


async def test_it_reads_only_public_narration_for_members_while_it_is_on(table, site, media):
    narrated, rolled = table.act("st", "say The ice groans under Grendel"), table.act("Mara", "dice d6")
    table.st("strike text Grendel")
    wren, viewer = await site.signed_in(table.wren), await site.viewer()
    assert (await wren.get(f"voice/{narrated}.mp3")).content == MP3
    assert [
        (await client.get(f"voice/{n}.mp3")).is_success
        for client, n in ((viewer, narrated), (wren, rolled), (wren, -1))
    ] == [False] * 3
    table.st("feature voice off")
    assert "is off" in (await wren.get(f"voice/{narrated}.mp3")).text
    assert [each["input"] for each in media.requests] == ["The ice groans under ███"]


async def test_speech_comes_back_as_words_and_nothing_is_stored(table, site, media):
    position, wren = table.position, await site.signed_in(table.wren)
    assert ((await hear(wren)).text, table.position) == ("I open the door", position)
    assert [(await each).status_code for each in (hear(wren, kind="text/html"), hear(wren, b"0" * 2_000_001))] == [
        400,
        400,
    ]
    assert media.requests == [{"model": "scribe", "file": "speech.webm"}]


@pytest.mark.parametrize(
    ("mischief", "told"), [(429, "is busy"), (500, "could not be reached"), (b"", "no usable"), ("hang", "too long")]
)
async def test_a_failure_is_told_in_our_own_words(table, site, media, monkeypatch, mischief, told):
    monkeypatch.setattr(hosted, "SPEECH_SECONDS", 0.05 if mischief == "hang" else 60)
    media.mischief.extend([mischief] * 2)
    wren = await site.signed_in(table.wren)
    replies = await wren.get(f"voice/{table.act('st', 'say Hush')}.mp3"), await hear(wren)
    assert [(each.status_code, told in each.text) for each in replies] == [(424, True)] * 2

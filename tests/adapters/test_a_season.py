"""Session zero, three evenings and the weeks between, with a word planted in every kind of secret."""

import gzip
import re

from domain.core.asks import unanswered_asks
from services.jobs.backup import back_up
from services.site.archiving import archive_files
from tests.support.public import all_that_is_shown
from tests.support.season import Season
from tests.support.story_table import story_table
from tests.support.table import verified

SESSION_ZERO = """
    st: /settings time-zone:Europe/Oslo
    st: /seed add title:The ford who:Ferry folk pressure:The ice comes early choose:Cross or stay
    st: /seed add title:The mine who:Diggers pressure:The seam is failing choose:Dig or leave
    Wren: /seed rank The ford, The mine
    Odo: /seed rank The ford
    st: /seed choose The ford
    st: /founding lifeline The SECRETlifeline
    st: /founding thread The SECRETthread steps:A SECRETstep; The bailiffs land
    st: /standing npc SECRETplace Faith Honoured hidden:yes
    st: /fortunes surplus:1
    Wren: /create name:Mara concept:A ferry hand tie:Born here
    Wren: /draft dice
    Wren: /draft skills slash 2, dodge 1
    Wren: /draft ready
    Ives: /create name:Tove concept:A hunter tie:Married in
    Ives: /draft dice
    Odo: /create name:Bran concept:A smith tie:Born here
    Odo: /draft dice
    Sol: /create name:Ulf concept:A herder tie:Found in the reeds
    Sol: /draft dice
    st: /finalise Mara confirm:yes
    st: /finalise Tove confirm:yes
    st: /finalise Bran confirm:yes
    st: /finalise Ulf confirm:yes
    Wren: /create name:Spare concept:A SECRETconcept tie:A SECRETtie
    st: /story on
    st: /session plan friday 19:30 every:week
    Wren: /session coming yes
    Odo: /session coming maybe
"""
FIRST_EVENING = """
    st: /session start The ice
    st: /world add person Old Pask note:Rows the ferry secret:He SECRETside aka:the ferryman
    st: /world add place The SECRETentry note:A SECRETtext
    st: /world add thing The key note:It has a SECREThandout
    st: /world reveal Pask
    st: /world tie Pask to:Mara how:is the SECRETkin of hidden:yes
    st: /world reveal The key to:Mara
    st: The ferry is late, and the ice is talking.
    Wren: *stamps her feet* Pask! We have coin.
    st: Pask: Two coppers, or swim.
    Ives: I have a IVESline for you, old man.
    Odo: I would rather swim.
    Sol: I hold the goat.
    Wren: ((brb, SECRETtabletalk))
    st: /call Mara dex swimming
    Wren: /roll dex swimming
    st: /quest add Bring Pask his boots with:Pask
    st: /note add A SECRETnote
    st: /whisper Mara You see a SECRETwhisper
    Ives: /whisper st My IVESwhisper
    st: /dice d20 hidden note:SECRETroll
    st: /omen set 4 A SECRETomen hidden:yes
    st: /character add Reeve npc:yes concept:SECRETsheet
    st: /foe add SECRETfoe foundations:"str 2"
    Ives: /journal add We crossed, and my IVESjournal got wet
    Odo: /item add Boar spear
    st: /approve LAST
    st: /session end
"""
WHILE_THE_LAPTOP_IS_SHUT = """
    Wren: I mend the nets.
    Ives: I lay an IVESsnare.
    Odo: I work the bellows.
"""
SECOND_EVENING = """
    Sol: /catchup
    Odo: /recall ferryman boots
    st: /session start The raid
    st: /foe add Raider foundations:"str 3" skills:"slash 2" count:2
    st: /tide open The ford a:20 b:20 size:small
    st: Two raiders come over the ice.
    Odo: /roll str slash
    st: /foe roll Raider 1 slash to:LAST
    st: /harm Bran Bleeding 3
    st: /death Bran
    st: /tide close
    Odo: /me
    Odo: /create name:Eyvind concept:Bran’s brother tie:Came for the burial
    Odo: /draft dice
    st: /finalise Eyvind confirm:yes
    st: /session end
"""
THIRD_EVENING = """
    Ives: /member erase words:yes confirm:yes
    st: /character retire Tove
    st: /session start The burial
    Odo: Who killed my brother?
    st: They bury Bran under the alders.
    Wren: /recall Bran
    st: /st
    st: /session end
"""


def planted_in(*texts):
    return set(re.findall(r"(?:SECRET|IVES)[a-z]+", str(texts)))


async def test_the_story_is_whole_and_each_reader_finds_only_what_is_theirs(database, tmp_path):
    async with story_table(database, Season) as season:
        await season.play(SESSION_ZERO)
        await season.fluxer.say(season.fluxer.st, "!story on")
        await season.play(FIRST_EVENING)
        await season.switch_off()
        await season.play(WHILE_THE_LAPTOP_IS_SHUT)
        await season.switch_on()
        await season.play(SECOND_EVENING)
        assert planted_in(season.story()) == {"IVESline", "IVESsnare"}
        await season.play(THIRD_EVENING)

        everything = planted_in(SESSION_ZERO, FIRST_EVENING, WHILE_THE_LAPTOP_IS_SHUT)
        secrets = {each for each in everything if each.startswith("SECRET")} - {"SECRETtabletalk"}
        found = {who: planted_in(await season.all_found_by(who, everything)) for who in ("st", "Wren", "Odo", "Sol")}
        hers = {"SECRETconcept", "SECRETtie", "SECREThandout", "SECRETwhisper"}
        assert found == {"st": secrets, "Wren": hers, "Odo": set(), "Sol": set()}
        # What someone was sent in private stays theirs, even after its author has erased it.
        assert [planted_in(season.sent_to(who)) & secrets for who in ("Wren", "Odo", "Sol")] == [hers, set(), set()]
        assert list(map(planted_in, season.in_the_channels())) == [{"SECRETtabletalk"}, set()]

        archive, site = dict(archive_files(season.campaign, "https://ford.example/")), season.site
        assert planted_in(archive, await all_that_is_shown(site, await site.viewer())) == set()
        book = archive["book.md"].decode()
        assert [each in book for each in ("the ice is talking", "under the alders", "rather swim")] == [1, 1, 0]
        assert [speaker for speaker, _ in season.story()] == [
            *("The Storyteller", "Mara", "Old Pask", "Bran", "Ulf", "Mara", "Bran"),
            *("The Storyteller", "Eyvind", "The Storyteller"),
        ]
        assert not unanswered_asks(season.campaign.game)
    back_up(database, "the-ford", tmp_path / "last.kodranni")
    assert planted_in(gzip.decompress((tmp_path / "last.kodranni").read_bytes())) == secrets
    verified(database, "the-ford")

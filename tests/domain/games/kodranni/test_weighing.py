import pytest

from domain.core.cast import CHARACTERS
from domain.core.engine import numbered
from domain.games.kodranni.weighing.drafts import UNSPENT, Budget
from services.delivery.notices import waiting
from services.site.feed import latest


@pytest.fixture(autouse=True)
def drafts(table):
    for name in ("Mara", "Bran", "Ysolde"):
        table.say(name, f'create {name} concept:"Born by the river" tie:"Keeps the ford"')


def unspent(table, name="Mara"):
    """Foundation points, Skill points and Words."""
    who = next(each for each in table.game[CHARACTERS].values() if each.name == name)
    return tuple(table.game[UNSPENT.of(who)][budget] for budget in (Budget.FOUNDATION, Budget.SKILL, Budget.WORD))


def finalised(table, name="Mara"):
    table.st(f"finalise {name} confirm:yes")
    return table.sheet(name)


def raised(sheet):
    return {foundation: rating for foundation, rating in sheet.foundations.items() if rating != 1}


def seconded(table):
    claim = table.act("Mara", "claim Bran He once let a man drown")
    table.say("Ysolde", f"second {claim}")
    return claim


def earn_a_word(table):
    table.st(f"claim accept {seconded(table)}")


def test_a_draft_starts_with_foundations_of_one_four_points_and_twelve_skill_points(table):
    assert unspent(table) == (4, 12, 0)
    mara = finalised(table)
    assert (raised(mara), mara.skills, mara.concept, mara.tie) == ({}, {}, "Born by the river", "Keeps the ford")


def test_only_its_player_and_the_storyteller_see_a_drafts_numbers(table):
    assert table.say("Mara", "draft foundation str 3").posted is None
    assert "Strength 3" in table.say("Mara", "draft").text
    assert "Strength 3" in table.st("draft as:Mara").text
    for line in ("draft as:Mara", "sheet Mara"):
        assert "Strength" not in table.refusal("Bran", line)
    assert table.snapshot().characters == []


def test_a_draft_cannot_roll(table):
    assert "draft" in table.refusal("Mara", "roll str")


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["foundation str 2"], (3, 12)),
        (["foundation str 3"], (1, 12)),
        (["foundation str 3", "foundation str 2"], (3, 12)),
        (["skill slash 1"], (4, 11)),
        (["skill slash 2"], (4, 9)),
        (["skill slash 3"], (4, 6)),
        (["skill slash 3", "skill slash 2"], (4, 9)),
        (["skill slash 2", "skill slash 0"], (4, 12)),
    ],
)
def test_each_rank_costs_one_more_than_the_last_and_lowering_refunds_it(table, lines, left):
    for line in lines:
        table.say("Mara", f"draft {line}")
    assert unspent(table)[:2] == left


def test_points_cannot_be_overspent(table):
    for line in ("foundation str 3", "skill slash 3", "skill dodge 3"):
        table.say("Mara", f"draft {line}")
    assert "1 unspent" in table.refusal("Mara", "draft foundation dex 3")
    assert "0 unspent" in table.refusal("Mara", "draft skill bash 1")


@pytest.mark.parametrize("line", ["foundation str 0", "foundation str 4", "skill slash 4"])
def test_a_draft_stays_within_the_usual_ranges(table, line):
    assert "3" in table.refusal("Mara", f"draft {line}")


def test_the_storyteller_may_reject_a_concept(table):
    table.st("draft reject Mara Too grand")
    assert "Mara" in table.refusal("st", "finalise Mara confirm:yes")
    table.say("Mara", "create Mara")
    assert unspent(table) == (4, 12, 0)


@pytest.mark.parametrize(
    ("gift", "face", "left"),
    [
        ("birth omen", 1, (5, 12)),
        ("birth omen", 2, (5, 12)),
        ("birth omen", 7, (8, 12)),
        ("birth omen", 20, (14, 12)),
        ("guiding hand", 1, (4, 13)),
        ("guiding hand", 20, (4, 32)),
    ],
)
def test_the_birth_omen_gives_half_rounded_up_and_the_guiding_hand_its_face(table, gift, face, left):
    table.dice.load(face)
    table.say("Mara", gift)
    assert unspent(table)[:2] == left


@pytest.mark.parametrize("gift", ["birth omen", "guiding hand"])
def test_each_gift_is_rolled_in_private_and_once_only(table, gift):
    assert table.say("Mara", gift).posted is None
    assert "once only" in table.refusal("Mara", gift)


def test_the_players_own_words_go_on_the_sheet(table):
    table.say("Mara", "describe A tall woman who counts the boats twice")
    assert finalised(table).seen == "A tall woman who counts the boats twice"


def test_a_claim_is_about_another_players_character(table):
    assert "another player" in table.refusal("Mara", "claim Mara She is wise")


def test_a_claim_needs_a_seconder_who_is_neither_speaker_nor_target(table):
    claim = table.act("Mara", "claim Bran He once let a man drown")
    for who in ("Mara", "Bran"):
        assert "cannot be seconded" in table.refusal(who, f"second {claim}")
    assert "seconder" in table.refusal("st", f"claim accept {claim}")


def test_the_speaker_and_not_the_target_gains_the_word(table):
    claim = seconded(table)
    assert "Storyteller" in table.refusal("Mara", f"claim accept {claim}")
    table.st(f"claim accept {claim}")
    assert [unspent(table, name)[2] for name in ("Mara", "Bran", "Ysolde")] == [1, 0, 0]


def test_a_refused_claim_gives_no_word_and_may_be_followed_by_another(table):
    claim = seconded(table)
    assert "Only Bran’s player and the Storyteller" in table.refusal("Ysolde", f"claim refuse {claim}")
    table.st(f"claim refuse {claim}")
    assert unspent(table)[2] == 0
    earn_a_word(table)
    assert unspent(table)[2] == 1


def test_a_speaker_has_at_most_one_accepted_claim_about_each_target(table):
    earn_a_word(table)
    assert "already has a claim" in table.refusal("Mara", "claim Bran He cannot swim")
    claim = table.act("Mara", "claim Ysolde She cannot swim")
    table.say("Bran", f"second {claim}")
    table.st(f"claim accept {claim}")
    assert unspent(table)[2] == 2


def test_a_claim_reopened_by_a_revert_is_not_accepted_beside_a_later_one(table):
    first = seconded(table)
    refused = table.act("st", f"claim refuse {first}")
    earn_a_word(table)
    table.st(f"revert {refused}")
    assert "already has a claim" in table.refusal("st", f"claim accept {first}")


def test_a_speaker_who_is_already_in_play_gains_no_word(table):
    finalised(table)
    earn_a_word(table)
    assert unspent(table)[2] == 0


def test_the_storyteller_marks_the_target(table):
    earn_a_word(table)
    table.st('mark Bran points:2 foundation:gui shift:1 trait:Haunted harm:Shock note:"Shuns the water"')
    assert unspent(table, "Bran") == (4, 14, 0)
    bran = finalised(table, "Bran")
    assert (raised(bran), bran.traits, bran.harm) == ({"Guile": 2}, ["Haunted"], {"Shock": 1})
    assert "Shuns the water" in bran.notes


@pytest.mark.parametrize(
    ("bargain", "terms", "points", "foundations", "traits"),
    [
        ("rank str", "", 9, {"Strength": 3}, []),
        ("two-ranks str,dex", "", 7, {"Strength": 3, "Dexterity": 2}, []),
        ("flaw str,dex", "terms:Lame", 12, {"Strength": 3, "Dexterity": 2}, ["Lame"]),
        ("points str", "", 17, {}, []),
        ("trait trait:Keen", "", 9, {"Strength": 2}, ["Keen"]),
    ],
)
def test_a_word_buys_one_bargain_with_approval(table, bargain, terms, points, foundations, traits):
    table.say("Mara", "draft foundation str 2")
    earn_a_word(table)
    request = table.act("Mara", f"want {bargain}")
    assert unspent(table) == (3, 12, 1)
    table.st(f"approve {request} {terms}")
    assert unspent(table) == (3, points, 0)
    assert "no Word" in table.refusal("Mara", "want rank con")
    mara = finalised(table)
    assert (raised(mara), mara.traits) == (foundations, traits)


def test_one_word_does_not_pay_for_two_waiting_requests(table):
    earn_a_word(table)
    first, second = (table.act("Mara", f"want rank {foundation}") for foundation in ("str", "dex"))
    table.st(f"approve {first}")
    assert "no Word" in table.refusal("st", f"approve {second}")


def test_the_storyteller_chooses_the_negative_trait(table):
    earn_a_word(table)
    assert "Storyteller chooses" in table.refusal("Mara", "want flaw str,dex trait:Modest")
    assert "negative Trait" in table.refusal("st", f"approve {table.act('Mara', 'want flaw str,dex')}")


@pytest.mark.parametrize(
    ("bargain", "why"),
    [
        ("rank str", "within 1 and 3"),
        ("two-ranks dex,str", "within 1 and 3"),
        ("points dex", "within 1 and 3"),
        ("two-ranks dex,dex", "2 Foundations"),
    ],
)
def test_a_bargain_moves_each_foundation_by_one_and_within_one_to_three(table, bargain, why):
    table.say("Mara", "draft foundation str 3")
    earn_a_word(table)
    assert why in table.refusal("Mara", f"want {bargain}")


def test_finalising_warns_of_a_bargain_that_waits(table):
    earn_a_word(table)
    asked = table.act("Mara", "want rank str")
    assert f"the waiting request {numbered(asked)}" in table.refusal("st", "finalise Mara")


def test_only_those_who_may_second_a_claim_are_shown_the_button(table):
    players = {name: table.player(name) for name in ("Tove", "Ulf", "Sigrid")}
    for name, player in players.items():
        table.take(player, f"create {name}")
    second, *_ = table.take(players["Tove"], "claim Ulf He once let a man drown").posted.buttons
    assert (second.label, [second.is_for(each) for each in players.values()]) == ("Second it", [False, False, True])


def test_a_bargain_is_paid_from_unspent_points(table):
    earn_a_word(table)
    table.say("Mara", "draft skill slash 3")
    table.say("Mara", "draft skill dodge 3")
    assert "needs 3 Skill points more" in table.refusal("Mara", "want rank str")
    table.say("Mara", "draft skill dodge 2")
    table.st(f"approve {table.act('Mara', 'want rank str')}")
    assert unspent(table) == (4, 0, 0)


def test_a_draft_takes_up_to_two_echoes_and_named_items(table):
    for line in ("echo add Spring weight:2", "echo add Debt weight:1", "item add Spear"):
        table.say("Mara", line)
    assert "at most 2" in table.refusal("Mara", "echo add Grudge weight:1")
    mara = finalised(table)
    assert ([echo.title for echo in mara.echoes], [item.name for item in mara.items]) == (["Spring", "Debt"], ["Spear"])


def test_unspent_words_and_points_are_lost_after_a_warning(table):
    earn_a_word(table)
    warning = table.refusal("st", "finalise Mara")
    for loss in ("1 unspent Word", "4 unspent Foundation points", "12 unspent Skill points"):
        assert loss in warning
    finalised(table)
    assert unspent(table) == (0, 0, 0)
    table.refusal("Mara", "draft skill slash 1")


def test_with_nothing_left_to_lose_the_storyteller_finalises_without_a_warning(table):
    table.dice.load(3, 1)
    spending = ("foundation res 3", "foundation con 3", "skill slash 3", "skill dodge 3", "skill bash 1")
    for line in ("omen", "hand", *spending):
        table.say("Mara", f"draft {line}")
    assert "Storyteller" in table.refusal("Mara", "finalise Mara")
    table.st("finalise Mara")
    mara = table.sheet("Mara")
    assert (mara.status, mara.exertion.current, list(mara.standing.values())) == ("active", 7, ["Outcast"] * 4)


def test_the_storyteller_enters_a_ready_made_character_and_corrects_any_sheet(table):
    table.st('character add Ulf foundations:"str 3, con 2" skills:"bash 2"')
    table.st("correct foundation Ulf con 3")
    table.st("correct skill Ulf bash practice:7")
    ulf = table.sheet("Ulf")
    assert raised(ulf) == {"Strength": 3, "Constitution": 3}
    assert (ulf.skills["Bash"].rank, ulf.skills["Bash"].practice) == (2, 7)


def test_the_concept_is_for_the_storyteller_and_who_we_see_is_for_the_table(table):
    created = table.say("Ulf", "create Ulf concept:A poisoner tie:Owes the mill")
    assert ("poisoner" in str(created.posted), "Owes" in str(created.posted)) == (False, False)
    assert "A poisoner" in table.st("draft Ulf").text
    assert any("A poisoner" in str(card) for card in waiting(table.campaign, table.campaign.storyteller).values())
    described = table.say("Ulf", "describe A man who never drinks concept:A penitent poisoner")
    assert str(described.posted).startswith("Who do we see? Ulf\nA man who never drinks\n#")
    assert table.say("Ulf", "describe concept:A cook").posted is None


@pytest.mark.parametrize(("first", "second"), [("Bran", "st"), ("st", "Bran")])
def test_a_claim_falls_when_its_target_and_the_storyteller_have_both_refused_it(table, first, second):
    claim = seconded(table)
    table.say(first, f"claim refuse {claim} agreed:no")
    assert "would refuse the claim" in str(table.card(claim))
    assert "already refused" in table.refusal(first, f"claim refuse {claim} agreed:no")
    table.say(second, f"claim refuse {claim} agreed:no")
    assert (table.card(claim).body[-1], table.card(claim).buttons[0].label) == ("The claim is refused.", "Revert")


def test_a_target_alone_cannot_keep_a_claim_from_standing(table):
    claim = seconded(table)
    table.say("Bran", f"claim refuse {claim}")
    table.st(f"claim accept {claim}")
    assert unspent(table)[2] == 1


def test_a_claim_is_one_card_from_its_speaking_to_its_marks(table):
    claim = seconded(table)
    table.st(f"claim accept {claim}")
    mark = table.act("st", "mark Bran skill:Negotiation ranks:2 trait:Haunted")
    assert table.card(claim).body[1:] == (
        "Ysolde seconds it.",
        "The claim is accepted.",
        "Mara gains a Word.",
        "Bran is marked, and takes +2 Negotiation.",
        "Bran gains the Trait “Haunted”.",
    )
    assert latest(table.campaign, table.campaign.storyteller, {}).cards[0].number == claim
    assert "past rank 3" in table.refusal("st", "mark Bran skill:Negotiation ranks:2")
    assert (finalised(table, "Bran").skills["Negotiation"].rank, mark) == (2, claim + 3)


@pytest.mark.parametrize(
    ("bargain", "ranks", "left"),
    [
        ("rank str pay:slash", {"Slash": 2, "Dodge": 2, "Sneak": 2}, 0),
        ("rank str pay:dodge", {"Slash": 3, "Sneak": 2}, 0),
        ("rank str pay:dodge,sneak", {"Slash": 3, "Dodge": 1, "Sneak": 1}, 1),
        ("two-ranks str,dex pay:slash,dodge", {"Slash": 2, "Dodge": 1, "Sneak": 2}, 0),
    ],
)
def test_a_bargain_is_paid_by_the_skills_that_its_player_names(table, bargain, ranks, left):
    earn_a_word(table)
    table.say("Mara", "draft skills slash 3, dodge 2, sneak 2")
    request = table.say("Mara", f"want {bargain}")
    assert "rank 2" not in request.text
    table.st(f"approve {request.action.number}")
    assert unspent(table)[1] == left
    assert {name: each.rank for name, each in finalised(table).skills.items()} == ranks


def test_one_line_sets_every_skill_or_none(table):
    assert "costs 13 Skill points" in table.refusal("Mara", "draft skills slash 3, dodge 3, sneak 1")
    assert "given both 2 and 1" in table.refusal("Mara", "draft skills slash 2, Slash 1")
    table.say("Mara", "draft skills slash 3; trapping & tracking 2 healing 2")
    table.say("Mara", "draft skills slash 0, sneak 3")
    table.say("Mara", "draft foundations str 3, dex 2")
    assert (unspent(table), list(finalised(table).skills)) == ((0, 0, 0), ["Sneak", "Healing", "Trapping & Tracking"])


def test_both_d20s_can_be_rolled_at_once_and_only_once(table):
    table.dice.load(11, 9)
    table.say("Mara", "draft dice")
    assert (unspent(table), "once only" in table.refusal("Mara", "draft dice")) == ((10, 21, 0), True)


def test_a_spare_draft_does_not_displace_the_living_and_its_player_can_discard_it(table):
    table.character("Hesk")
    wren = table.player("Wren", "Hesk")
    table.take(wren, "create Spare")
    assert table.take(wren, "roll str").action.lead.name == "Hesk"
    assert table.take(wren, "draft foundations str 2").action.lead.character.name == "Spare"
    assert "not your character" in table.take(wren, "draft discard Mara").objection
    asked = table.take(wren, "draft discard")
    assert "discarded by its player" in table.press(wren, asked.card, "Discard it").text
    table.take(wren, "create Heir")
    table.st("finalise Heir confirm:yes")
    assert table.take(wren, "roll str").action.lead.name == "Hesk"
    table.st("death Hesk")
    assert table.take(wren, "roll str").action.lead.name == "Heir"

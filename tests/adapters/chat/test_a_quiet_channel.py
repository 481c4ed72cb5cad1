async def test_the_turn_order_is_one_card_and_one_short_ping(chat):
    await chat.give("st", "initiative", others="Mara 18, Bran 12")
    for _ in range(5):
        await chat.give("st", "turn next")
    assert chat.footers()[2:] == ["#4", "#9"]
    assert ("Round 3: Bran’s turn" in chat.text(4), chat.pinged(9)) == (True, {"Odo"})


async def test_set_up_shares_a_message_until_something_else_is_played(chat):
    await chat.give("st", "fortunes", cohesion="1", surplus="0")
    await chat.give("st", "trait add", character="Mara", trait="One-eyed")
    await chat.give("st", "revert", id="4")
    await chat.give("st", "axis add", name="Lore")
    assert chat.footers()[1:] == ["#2", "#6", "#7"]
    assert ("#4 · reverted" in chat.text(5), "One-eyed" in chat.text(5), "Revert" in chat.text(7)) == (
        True,
        True,
        False,
    )


async def test_the_next_evening_is_shown_in_each_readers_time_and_answered_on_its_card(chat):
    await chat.give("st", "session plan", when="2035-03-02 19:30")
    await chat.press("Wren", 4, "Maybe")
    assert chat.footers()[2:] == ["#4"]
    assert ("<t:2056476600:F>" in chat.text(4), "Maybe: Wren" in chat.text(4)) == (True, True)

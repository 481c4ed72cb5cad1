from services.commands.founding import slug_for


def pages(table):
    snapshot = table.campaign.system.snapshot(table.campaign.public_game())
    return [sheet.page for sheet in snapshot.characters]


def test_a_strike_moves_no_page_but_the_one_whose_address_held_the_words(table):
    table.load(characters=[{"name": name} for name in ("Ann", "狼", "犬", "Mara Mill", "Mara")])
    assert pages(table) == ["ann", "character", "character-2", "mara-mill", "mara"]
    for words in ("Ann", "狼", "Mill"):
        table.st(f"strike text {words}")
    assert pages(table) == ["character-3", "character", "character-2", "mara-2", "mara"]


def test_a_campaigns_slug_is_made_as_a_pages_is(table):
    table.character("Åse & Ørn’s ford")
    assert (slug_for("Åse & Ørn’s ford"), slug_for("狼"), len(slug_for("a" * 60))) == (*pages(table), "campaign", 30)


def test_finalising_an_earlier_draft_takes_no_address_from_a_later_one(table):
    for name in ("狼", "犬", "Åse", "Ase"):
        table.say(name, f"create {name}")
    for name in ("犬", "Ase", "狼", "Åse"):
        table.st(f"finalise {name} confirm:yes")
    assert pages(table) == ["character-2", "character", "ase-2", "ase"]


def test_a_rename_moves_no_page_until_the_old_name_is_struck(table):
    table.load(characters=[{"name": name} for name in ("Ann", "狼", "犬")])
    for line in ("character rename Ann name:猫", "character rename 狼 name:Wolf", "character add ANN"):
        table.st(line)
    assert pages(table) == ["ann", "character", "character-2", "ann-2"]
    table.st("strike text ann")
    assert pages(table) == ["character-3", "character", "character-2", "character-4"]

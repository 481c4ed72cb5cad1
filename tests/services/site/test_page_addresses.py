from services.commands.founding import slug_for


def pages(table):
    snapshot = table.campaign.system.snapshot(table.campaign.public_game())
    return [sheet.page for sheet in snapshot.characters]


def test_a_strike_moves_no_page_but_the_one_whose_address_held_the_words(table):
    table.load(characters=[{"name": name} for name in ("Ann", "ь", "ъ", "Mara Mill", "Mara")])
    assert pages(table) == ["ann", "character", "character-2", "mara-mill", "mara"]
    for words in ("Ann", "ь", "Mill"):
        table.st(f"strike text {words}")
    assert pages(table) == ["character-3", "character", "character-2", "mara-2", "mara"]


def test_a_campaigns_slug_is_made_as_a_pages_is(table):
    table.character("Åse & Ørn’s ford")
    assert (slug_for("Åse & Ørn’s ford"), slug_for("ь"), len(slug_for("a" * 60))) == (*pages(table), "campaign", 30)


def test_finalising_an_earlier_draft_takes_no_address_from_a_later_one(table):
    for name in ("ь", "ъ", "Åse", "Ase"):
        table.say(name, f"create {name}")
    for name in ("ъ", "Ase", "ь", "Åse"):
        table.st(f"finalise {name} confirm:yes")
    assert pages(table) == ["character-2", "character", "ase-2", "ase"]


def test_a_rename_moves_no_page_until_the_old_name_is_struck(table):
    table.load(characters=[{"name": name} for name in ("Ann", "ь", "ъ")])
    for line in ("character rename Ann name:ьъ", "character rename ь name:Wolf", "character add ANN"):
        table.st(line)
    assert pages(table) == ["ann", "character", "character-2", "ann-2"]
    table.st("strike text ann")
    assert pages(table) == ["character-3", "character", "character-2", "character-4"]

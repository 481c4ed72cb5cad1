import pytest

from tests.support.table import Table


@pytest.fixture
def table(database):
    """Wren plays Mara, and Odo plays Kael."""
    table = Table(database, system="chrysalis")
    table.load(
        characters=[
            {"name": "Mara", "stats": {"Agility": 1, "Knowledge": 3, "Endurance": 2}},
            {"name": "Kael", "stats": {"Strength": 3, "Agility": 2, "Charm": 1}},
        ]
    )
    table.wren, table.odo = table.player("Wren", "Mara"), table.player("Odo", "Kael")
    table.st("settings physical-dice:on")
    return table

from pathlib import Path

from services.reference import reference

DOCS = Path(__file__).parent.parent / "docs"


def test_the_command_reference_is_up_to_date():
    assert (DOCS / "commands.md").read_text(encoding="utf-8") == reference(), "make docs"

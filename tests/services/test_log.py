import json

import pytest

from services.log import Lines, log


@pytest.fixture
def record(caplog):
    try:
        raise OSError("POST /webhooks/12/s3cr.et-x failed")
    except OSError as error:
        log.error("100% lost", campaign="ford", name="a\nb", exc_info=error)
    return caplog.records[0]


def test_a_line_for_a_program_is_json_with_the_details_and_no_webhooks_token(record):
    line = json.loads(Lines(as_json=True).format(record))
    assert line.pop("exception").endswith("OSError: POST /webhooks/12/… failed")
    assert line.pop("timestamp").endswith("Z")
    assert line == {"event": "100% lost", "level": "error", "campaign": "ford", "name": "a\nb"}


def test_a_line_for_a_terminal_is_one_line_and_its_traceback(record):
    first, *traceback = Lines(as_json=False).format(record).splitlines()
    assert first.endswith(r"[error] 100% lost campaign='ford' name='a\nb'")
    assert traceback[-1] == "OSError: POST /webhooks/12/… failed"

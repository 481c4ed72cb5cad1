import pytest

from adapters.cli import serving
from services.runtime.settings import Settings
from tests.support.table import campaigns_on


@pytest.mark.parametrize(
    ("public_url", "lan", "posted"),
    [
        (None, False, None),
        ("http://localhost:9000", False, None),
        ("http://127.0.0.2", False, None),
        ("http://[::1]:80", False, None),
        ("https://table.example/", False, "https://table.example"),
        (None, True, "http://192.168.1.20"),
    ],
)
def test_chat_is_given_only_an_address_that_others_can_reach(database, monkeypatch, public_url, lan, posted):
    bound = []

    def note(campaigns, settings, listener, *rest, **options):
        bound.append(listener.getsockname()[0])

    monkeypatch.setattr(serving, "_run", note)
    monkeypatch.setattr(serving.addresses, "lan_address", lambda: "192.168.1.20")
    campaigns = campaigns_on(database)
    serving.serve_all(campaigns, Settings(public_url=public_url, _env_file=None), serving.Options("127.0.0.1", 0, lan))
    assert (campaigns.site and campaigns.site.rpartition(":")[0] if lan else campaigns.site) == posted
    assert bound == ["0.0.0.0" if lan else "127.0.0.1"]

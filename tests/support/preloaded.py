"""What each fork of `kodranni` finds already imported."""

import gc

import truststore

# As in `main`, this must precede aiohttp.
truststore.inject_into_ssl()

import adapters.cli.main  # noqa: E402
import adapters.cli.serving  # noqa: E402
import adapters.model.client  # noqa: E402, F401
from services.registry import SYSTEMS  # noqa: E402

list(SYSTEMS.values())
gc.freeze()

"""When a campaign was last backed up and copied, for the Desk and `doctor`."""

from datetime import datetime, tzinfo

from domain.core.engine import Frozen
from domain.core.times import in_words
from services.store.private_store import Bucket, PrivateStore


class Safekeeping(Frozen):
    backed_up_at: datetime | None = None
    copied_at: datetime | None = None
    copied_to: str = ""
    why_not_copied: str = ""


SAFEKEEPING = Bucket("safekeeping", Safekeeping)


def safekeeping_of(store: PrivateStore) -> Safekeeping:
    return store.get(SAFEKEEPING, "") or Safekeeping()


def note_safekeeping(store: PrivateStore, **news: object) -> None:
    if (now := safekeeping_of(store).model_copy(update=news)) != safekeeping_of(store):
        store.put(SAFEKEEPING, "", now)


def in_sentences(store: PrivateStore, zone: tzinfo) -> list[str]:
    kept = safekeeping_of(store)
    made = (
        f"The last backup was made on {in_words(kept.backed_up_at, zone)}."
        if kept.backed_up_at
        else "No backup has been made yet."
    )
    copied = (
        [f"The last copy was made on {in_words(kept.copied_at, zone)}, in {kept.copied_to}."] if kept.copied_at else []
    )
    return [made, *copied, *filter(None, [kept.why_not_copied])]

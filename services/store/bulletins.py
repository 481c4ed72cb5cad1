"""What campaigns tell one another. Each writes only its own, and none is overwritten, so no process needs a lock."""

from pydantic import BaseModel, RootModel

from services.store.database import Database
from services.store.private_store import EVERY_CAMPAIGN, Bucket, PrivateStore

_WITHDRAWN = RootModel[None](None)


def _bucket(kind: str) -> Bucket[BaseModel]:
    return Bucket(f"bulletin {kind}", BaseModel)


def post(database: Database, kind: str, slug: str, position: int, bulletin: BaseModel | None) -> None:
    """One from an earlier position in the record may arrive later, and is then ignored."""
    bucket, key = _bucket(kind), f"{slug} {position:012}"
    store = PrivateStore(database, EVERY_CAMPAIGN)
    store.put(bucket, key, bulletin or _WITHDRAWN)
    for older in store.keys(bucket, starting=f"{slug} "):
        if older < key:
            store.discard(bucket, older)


def read(database: Database, kind: str) -> dict[str, str]:
    """The latest of each campaign, as JSON."""
    posted = sorted(PrivateStore(database, EVERY_CAMPAIGN).texts(_bucket(kind)).items())
    latest = {key.partition(" ")[0]: text for key, text in posted}
    return {slug: text for slug, text in latest.items() if text != _WITHDRAWN.model_dump_json()}

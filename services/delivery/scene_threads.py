"""A scene's thread is the one in which the Storyteller split it off, or last turned to it."""

from domain.core.actions import Action
from domain.core.engine import Frozen
from domain.tools.scenes import ATTENDED, MAIN, SCENES
from domain.tools.splitting import Attended, ForEveryScene, Split, scene_of
from services.delivery.bindings import Channel
from services.runtime.campaign import Campaign
from services.store.private_store import Bucket


class SceneThreads(Frozen):
    by_scene: dict[int, str]


_THREADS = Bucket("scene-threads", SceneThreads)


def _threads(campaign: Campaign, channel: Channel) -> dict[int, str]:
    return kept.by_scene if (kept := campaign.store.get(_THREADS, channel.key)) else {}


def note_thread(campaign: Campaign, channel: Channel, thread: str, action: Action) -> None:
    if isinstance(lead := action.lead, Split | Attended) and lead.branch.id != MAIN:
        others = {s: t for s, t in _threads(campaign, channel).items() if t != thread and s in campaign.game[SCENES]}
        campaign.store.put(_THREADS, channel.key, SceneThreads(by_scene=others | {lead.branch.id: thread}))


def thread_for(campaign: Campaign, channel: Channel, action: Action) -> str | None:
    return _threads(campaign, channel).get(scene) if (scene := scene_of(action.events)) else None


def leaves_its_thread(campaign: Campaign, channel: Channel, thread: str, action: Action) -> bool:
    """What is given in one scene's thread and concerns them all is shown in the channel."""
    return isinstance(action.lead, ForEveryScene) and thread in _threads(campaign, channel).values()


def scene_at(campaign: Campaign, channel: Channel, thread: str | None) -> int | None:
    """Once the scene that was last attended has a thread, the channel itself is the main party's."""
    threads = _threads(campaign, channel) if campaign.game[SCENES] else {}
    if thread is None:
        return MAIN if campaign.game[ATTENDED] in threads else None
    return next((scene for scene, own in threads.items() if own == thread), None)

"""The home cards, catching up and preparing, as a part for a rule system that has the table tools."""

from services.features.home import preparation
from services.features.home.catching_up import CatchUp, ShowWaiting
from services.features.home.home_cards import ShowHome, ShowStorytellersHome
from services.systems.system import Part

HOME = Part(
    declared=(),
    chapters={
        "Where you stand": (
            ShowHome,
            ShowStorytellersHome,
            CatchUp,
            ShowWaiting,
            preparation.Prepare,
            preparation.Review,
        )
    },
    cards=[preparation.CARDS],
)

"""What a picture shows, read back from its pixels."""

from io import BytesIO

import pytest
from PIL import Image, ImageStat

from services.cards.model import DicePicture, Die, Gauge, Picture
from services.cards.pictures import ink
from services.cards.pictures.plate import png_of
from tests.support.pictures import saved

PORTRAIT = saved(Image.new("RGB", (480, 480), "blue"), "JPEG")


def drawn(dice=None, gauge=None, portrait=None):
    dice = dice and dice._replace(portrait="face")
    return Image.open(BytesIO(png_of(Picture("", dice, gauge), {"face": portrait})))


def darkness(image):
    return 255 - ImageStat.Stat(image.convert("L")).mean[0]


def test_every_pool_stays_a_small_picture_and_shows_its_last_die():
    for count in range(1, 61):
        hollow = (Die(1, False),) * count
        without, with_mark = (
            drawn(DicePicture(12, dice, 20), Gauge("A", "B", 1, 9), PORTRAIT)
            for dice in (hollow, (*hollow[1:], Die(12, True)))
        )
        assert without.height < without.width
        # In shades of grey, so a Mark does not rest on colour.
        assert darkness(with_mark) > darkness(without)


def test_each_tier_has_a_shape_of_its_own():
    assert len({drawn(DicePicture(sides, (Die(5, True),))).tobytes() for sides in (6, 8, 12)}) == 3


def test_a_flagged_omen_is_solid():
    plain, flagged = (drawn(DicePicture(8, (), 7, is_flagged)) for is_flagged in (False, True))
    assert darkness(flagged) > darkness(plain)


def test_the_bar_fills_as_the_marker_moves():
    shades = [darkness(drawn(gauge=Gauge("A", "B", marker, 8))) for marker in range(9)]
    assert shades == sorted(set(shades))


@pytest.mark.parametrize("label", ["W" * 60, "The long and weary company " * 3, "Волки бегут", "Λύκοι", "a\nb"])
def test_a_label_keeps_to_its_own_half(label):
    image = drawn(gauge=Gauge(label, "", 0, 8))
    left, right = (image.crop((start, 90, start + 370, image.height - 20)) for start in (30, 400))
    assert (len(left.getcolors(1 << 24)) > 1, len(right.getcolors(1 << 24))) == (True, 1)


@pytest.mark.parametrize("label", ["狼の群れ", "الذئاب", "Wolves 🐺"])
def test_labels_in_a_script_that_the_font_lacks_are_left_to_the_text(label):
    other = drawn(gauge=Gauge("भेड़िये", "B", 3, 8))
    assert drawn(gauge=Gauge("A", label, 3, 8)).tobytes() == other.tobytes()


def test_numerals_are_drawn_by_a_pillow_without_the_layout_engine(monkeypatch):
    monkeypatch.setattr(ink.features, "check", lambda feature: False)
    assert ink.numeral.__wrapped__(20, 40).width > ink.numeral.__wrapped__(2, 40).width > 0

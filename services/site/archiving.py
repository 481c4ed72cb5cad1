"""An edition as static files. Nothing in them depends on when or where they were made."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from domain.table.campaign import PREFERENCES
from projections.cover import cover
from projections.site import assets, draw, render, root_from
from services.runtime.campaign import Campaign
from services.site.edition import Edition
from services.site.portraits import jpeg_of

Progress = Callable[[Sequence[str]], Iterable[str]]

_PORTRAIT = re.compile(r'href="[./]*portraits/(\w+)\.jpg"')


def archive_files(campaign: Campaign, address: str = "", progress: Progress = iter) -> Iterator[tuple[str, bytes]]:
    """`address` is where the archive will be read. Link previews need it for their pictures."""
    edition, pictures = Edition(campaign), set[str]()
    preferences, styles = edition.game[PREFERENCES], campaign.system.styles
    for path in progress(list(edition.paths())):
        page, root = edition.page(path), root_from(path)
        assert page
        drawn = draw(page, path)
        pictures.update(_PORTRAIT.findall(drawn.html))
        frame = {"page": drawn, "path": path, "root": root, "assets": f"{root}assets/", "styles": styles}
        yield path, render("page.html", preferences=preferences, address=address, **frame).encode()
    for picture in sorted(pictures):
        yield f"portraits/{picture}.jpg", jpeg_of(campaign.vault, picture) or b""
    for name, file in assets().items():
        if file.suffix != ".js" and (file.suffix != ".css" or file.stem in styles):
            yield f"assets/{name}", file.read_bytes()
    yield "cover.png", cover(preferences.name)
    yield "book.md", edition.book().encode()
    yield "campaign.json", edition.snapshot.model_dump_json(indent=2).encode()
    # Without this, GitHub Pages runs the site through Jekyll.
    yield ".nojekyll", b""

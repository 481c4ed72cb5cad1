"""What every game's `sheet` query shares: who may see a sheet, and the links to its page."""

from collections.abc import Callable
from typing import Any, Generic, cast

from domain.core.cast import CHARACTERS, audience_of, require_to_see
from domain.core.engine import Context, Frozen, Game, Named
from projections.public import S, page_names
from services.cards.model import Block
from services.commands.intents import Caller
from services.commands.links import issue_sign_in, page_links, sheet_page, sign_in_links
from services.runtime.campaign import Campaign


class ShownSheet(Frozen, Generic[S]):
    sheet: S
    sign_in: str | None = None
    """A one-time link to the sheet's page, for a person who asked in chat."""

    def links(self, campaign: Campaign, caller: Caller) -> list[Block]:
        if not self.sheet.page:
            return ["Only the Storyteller sees this sheet."]
        return [*page_links("The sheet", sheet_page(self.sheet), campaign, caller), *sign_in_links(self.sign_in)]


def shown_sheet(
    who: Named, sheet_of: Callable[[Game, Named, str], S], context: Context, campaign: Campaign, caller: Caller
) -> ShownSheet[S]:
    require_to_see(context, who)
    if audience_of(context.game, who) is not None:
        sheet, sign_in = sheet_of(context.game, who, ""), None
    else:
        public = campaign.public_game()
        sheet = sheet_of(public, public[CHARACTERS][who.id], page_names(public)[who.id])
        sign_in = issue_sign_in(sheet_page(sheet), campaign, caller)
    model: Any = ShownSheet
    return cast(ShownSheet[S], model[type(sheet)](sheet=sheet, sign_in=sign_in))

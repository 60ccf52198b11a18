"""The tables that a report sets side by side."""

from ..policies.builtin import DEFAULT_BIDDER, DEFAULT_PLAYER
from ..policies.sides import STRONG, read_side


def tables_for(bidder: str | None = None, player: str | None = None) -> dict[str, tuple[str, str]]:
    """Each table's bidder and player, by its name in words. The one that is given comes first."""
    usual = {
        "club players": ("club", "club"),
        f"{STRONG} players": (DEFAULT_BIDDER, DEFAULT_PLAYER),
        "casual players": ("casual", "casual"),
    }
    if bidder is None and player is None:
        return usual
    own = bidder or DEFAULT_BIDDER, player or DEFAULT_PLAYER
    side = read_side(own)
    plain = "+".join(dict.fromkeys(each.name.removesuffix(".toml") for each in side))
    known = (name for name, policies in usual.items() if policies == own)
    return {next(known, f"your table ({plain})"): own} | usual

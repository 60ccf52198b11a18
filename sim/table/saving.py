"""A practice game on disk. EGN has no place for a seed, so the title holds the settings."""

import re
from typing import NamedTuple

from ..model.errors import EuchreError
from ..model.game import GameRecord
from ..model.texts import PathLike, named
from ..policies.builtin import BIDDERS, PLAYERS
from ..policies.choosing import fewest
from ..policies.lineup import Lineup
from ..records.egn.reading import read_records

_FORMAT, _LONGEST_TITLE = 1, 128
_TITLE = re.compile(r"euchre-sim practice (\d{1,4}): seed (\d{1,19}); (\S+); (\S+)(; same)?")
_REMARKS = re.compile("[Aa]nnotations|alternativeLines")
OWN = "own"  # for policies that are not built in: a saved game never names a file to run


class Saved(NamedTuple):
    game: GameRecord
    seed: str
    bidder: str
    player: str
    same_dealer_redeals: bool
    has_remarks: bool  # which saving again would lose


def _built_in(names: str) -> bool:
    return all(re.sub(r":\w+$", "", name) in BIDDERS | PLAYERS for name in names.split(","))


def title_for(lineup: Lineup, seed: int) -> str:
    lists = [
        ",".join(fewest([one.name for one in kind])) for kind in (lineup.bidders, lineup.players)
    ]
    start = f"euchre-sim practice {_FORMAT}: seed {seed}"
    end = "; same" * (lineup.rules.redeal_by == "same")
    room = (_LONGEST_TITLE - len(start + end)) // 2 - 2
    return "; ".join([start, *(n if _built_in(n) and len(n) <= room else OWN for n in lists)]) + end


def read_saved(path: PathLike) -> Saved:
    _, records, errors = read_records(path)
    if errors:
        raise EuchreError(errors[0])
    game = records[0].game
    found = _TITLE.fullmatch(game.title)
    whole = all(all(deal.story.hands) and not deal.later_moves for deal in game.deals)
    whole &= not any(card.forgotten for deal in game.deals for card in deal.story.played)
    in_order = all(deal.story.seat is None for deal in game.deals[:-1])
    if not (found and whole and in_order and len(records) == 1 and game.has_end):
        raise EuchreError(f"{named(path)} is not a saved practice game: use review to look at it.")
    if int(found[1]) > _FORMAT:
        raise EuchreError(f"{named(path)} is from a later release: upgrade euchre-sim.")
    bidder, player = (names if _built_in(names) else OWN for names in found.group(3, 4))
    return Saved(
        game, found[2], bidder, player, bool(found[5]), bool(_REMARKS.search(str(records[0].data)))
    )

"""A practice game on disk."""

import re
from typing import NamedTuple

from ..model.errors import EuchreError
from ..model.game import GameRecord
from ..model.parse.texts import PathLike, named
from ..records.reading import read_records
from ..records.titles import TITLE_FORMAT, PracticeTitle, practice_title

_REMARKS = re.compile("[Aa]nnotations|alternativeLines")


class Saved(NamedTuple):
    game: GameRecord
    title: PracticeTitle
    has_remarks: bool  # which saving again would lose


def read_saved(path: PathLike) -> Saved:
    _, records, errors = read_records(path)
    if errors:
        raise EuchreError(errors[0])
    game = records[0].game
    title = practice_title(game)
    whole = all(all(deal.story.hands) and not deal.later_moves for deal in game.deals)
    whole &= not any(card.forgotten for deal in game.deals for card in deal.story.played)
    in_order = all(deal.story.seat is None for deal in game.deals[:-1])
    if not (title and whole and in_order and len(records) == 1 and game.has_end):
        raise EuchreError(f"{named(path)} is not a saved practice game: use review to look at it.")
    if title.format > TITLE_FORMAT:
        raise EuchreError(f"{named(path)} is from a later release: upgrade euchre-sim.")
    return Saved(game, title, bool(_REMARKS.search(str(records[0].data))))

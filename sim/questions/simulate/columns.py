"""The fields that expressions see, as further columns for a run's rows."""

from typing import TYPE_CHECKING

import numpy as np

from ...compiling.structs import Array
from ...compiling.tuples import fields_of, typed_rows
from ...engine.classes.finished import HandView, note_finished
from ...engine.game.block import LANES, MOST_FIELDS
from ...engine.game.cardsets import WHOLE_PACK, under_trump
from ...engine.game.laws import ALONE, CALL
from ...engine.game.order import NOBODY
from ...model.cards import PACK, SUITS
from ...policies.lineup import Lineup

if TYPE_CHECKING:
    import pandas as pd

_BITS = {str(card): card.bit for card in PACK}


def _card_bits(texts: "pd.Series") -> Array:
    places, names = texts.factorize()
    return np.array([*(sum(map(_BITS.__getitem__, name.split())) for name in names), 0])[places]


def _lanes(rows: "pd.DataFrame") -> dict[str, Array]:
    """The block's fields, as they were when each hand ended."""

    def numbers(name: str) -> Array:
        return (
            rows[name].to_numpy(float, na_value=0).astype(int)
            if name in rows
            else np.zeros(len(rows), int)
        )

    dealt, up = (
        np.array([_card_bits(rows[f"seat{n}"]) for n in range(1, 5)]),
        _card_bits(rows.upcard),
    )
    if "swapped" in rows:
        swap = _card_bits(rows.swapped) | WHOLE_PACK & ~(dealt.sum(axis=0) | up)
        dealt ^= swap * (numbers("went_under") == np.arange(1, 5)[:, None])
    trump = np.array([SUITS.find(str(suit)) & 3 for suit in rows.trump], int)
    discards = np.array([[under_trump(card.bit, suit) for card in PACK] + [0] for suit in range(4)])
    played = numbers("maker") > 0
    return {
        "dealt": dealt,
        "up": up,
        "trump": trump,
        "call": np.where(played, 4 * numbers("round") + numbers("maker") - 5, NOBODY),
        "bid": np.where(numbers("alone"), ALONE, CALL),
        "tricks": numbers("tricks"),
        "defender": numbers("lone_defender"),
        "discard": discards[trump, np.frexp(_card_bits(rows.discard))[1] - 1],
    }


def with_fields(rows: "pd.DataFrame", lineup: Lineup) -> "pd.DataFrame":
    lanes, fields = _lanes(rows), np.empty((MOST_FIELDS, len(rows)), np.int32)
    with lineup.block(0, ()) as block:
        for start in range(0, len(rows), LANES):
            count = min(LANES, len(rows) - start)
            for name, values in lanes.items():
                getattr(block, name)[..., :count] = values[..., start : start + count]
            note_finished(block)
            fields[:, start : start + count] = block.fields[:, :count]
    columns = zip(fields_of(HandView), typed_rows(HandView, fields), strict=True)
    return rows.assign(**{name: values for name, values in columns if name not in rows})

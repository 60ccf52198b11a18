"""The fields that expressions see, as further columns for a run's rows."""

from typing import TYPE_CHECKING

import numpy as np

from ...compiling.structs import Array
from ...compiling.tuples import fields_of, typed_rows
from ...engine.classes.finished import HandView, note_finished
from ...engine.game.block import LANES, MOST_FIELDS
from ...engine.game.cardsets import NO_TRUMP, PLAIN_CARDS, PLAIN_PACK
from ...engine.game.laws import ALONE, CALL
from ...engine.game.order import NOBODY
from ...model.cardplay import UNDER_TRUMP
from ...model.cards import FULL_PACK, SUITS
from ...policies.lineup import Lineup

if TYPE_CHECKING:
    import pandas as pd

_BITS = {str(card): card.bit for card in FULL_PACK}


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
        taken = _card_bits(rows.taken) if "taken" in rows else PLAIN_PACK & ~(dealt.sum(0) | up)
        swap = _card_bits(rows.swapped) | taken
        dealt ^= swap * (numbers("went_under") == np.arange(1, 5)[:, None])
    trump = np.array([SUITS.find(str(suit)) & 3 for suit in rows.trump], int)
    trump = np.where(rows.trump.isin(["n"]), NO_TRUMP + np.frexp(up)[1] - 1, trump)
    layouts = (UNDER_TRUMP[each] for each in range(NO_TRUMP + PLAIN_CARDS))
    under = np.array([[layout[card][0] for card in FULL_PACK] + [0] for layout in layouts])

    def face_down(name: str) -> Array:
        cards = _card_bits(rows[name]) if name in rows else np.zeros(len(rows))
        return under[trump, np.frexp(cards)[1] - 1]

    played = numbers("maker") > 0
    return {
        "dealt": dealt,
        "up": up,
        "trump": trump,
        "call": np.where(played, 4 * numbers("round") + numbers("maker") - 5, NOBODY),
        "bid": np.where(numbers("alone"), ALONE, CALL),
        "tricks": numbers("tricks"),
        "defender": numbers("lone_defender"),
        "discard": face_down("discard"),
        "passed": face_down("given"),
        "returned": face_down("returned"),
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

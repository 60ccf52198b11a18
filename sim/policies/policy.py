"""What a bidder and a player are to the rest of the program."""

import dataclasses
import functools
import hashlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from ..compiling.freezing import Wrapper
from ..compiling.structs import Array, aligned_bytes
from ..engine.game.asking import address_of
from ..engine.game.block import LUCKY, OWN_CHANCES, SURE
from ..model.rules import Rules

PRESETS = Path(__file__).parent / "presets"


def numbers_after(network: Array, more: Array) -> Array:
    """A routine's numbers: a network's bytes, aligned, and then some others."""
    numbers = aligned_bytes(network.nbytes + more.nbytes)
    numbers[:] = np.concatenate([network.ravel(), more.view(np.int8)])
    numbers.flags.writeable = False  # so that a cluster is sent them once
    return numbers


@dataclasses.dataclass(frozen=True, eq=False)
class Routine:
    """Compiled code that answers one kind of question for a block, and the numbers it reads."""

    kernel: Any
    numbers: Array = dataclasses.field(default_factory=lambda: np.zeros(1, np.int32))
    lucky: bool = False  # it reads `view.luck`
    minds_score: bool = False  # it reads `view.us` or `view.them`
    function: Callable[..., Any] | None = None  # a user's own, for finding the line at fault
    own_chances: bool = False  # it fills `block.chances`
    minds_stakes: bool = False  # it reads `block.stakes`
    # What takes its place in a game, where that is too costly to make until it is needed.
    in_game: "InGame | None" = None
    known_by: Array | None = None  # the numbers as stored digests have them, if they were others

    @property
    def manner(self) -> int:
        return OWN_CHANCES if self.own_chances else LUCKY if self.lucky else SURE

    @functools.cached_property
    def address(self) -> int:
        return address_of(self.kernel)

    def digest(self) -> str | None:
        """Tells one set of weights, or one table, from another."""
        return hashlib.sha256(
            (self.numbers if self.known_by is None else self.known_by).data
        ).hexdigest()


InGame: TypeAlias = Callable[[Routine, Rules], Routine]


class _Policy(Wrapper):
    name: str

    def __call__(self, view: Any) -> Any:
        """Call the function that this was made from, as when one policy builds on another."""
        if self.function is None:
            raise TypeError(f"{self.name} is not a Python function")
        return self.function(view)


@dataclasses.dataclass(frozen=True, eq=False)
class Bidder(_Policy):
    """A way of bidding. Make one with `@bidder`."""

    name: str
    bid: Callable[[], Routine] = dataclasses.field(repr=False)
    function: Callable[..., Any] | None = dataclasses.field(default=None, repr=False)
    solved_for: Rules | None = dataclasses.field(default=None, repr=False)
    # For a bidder that bids in another way under other rules. It gives None where it does not.
    adapt: "Callable[[Rules], Bidder | None] | None" = dataclasses.field(default=None, repr=False)

    # By phase, where it makes a claim in its own way.
    claims: Mapping[int, Callable[[], Routine]] = dataclasses.field(
        default_factory=dict, repr=False
    )
    caveat: str = dataclasses.field(default="", repr=False)
    player: "Player | None" = dataclasses.field(default=None, repr=False)  # the same people's
    # One that has none never calls no-trump.
    no_trump: Callable[[], Routine] | None = dataclasses.field(default=None, repr=False)

    def under(self, rules: Rules) -> "Bidder":
        adapted = self.adapt and self.adapt(rules) or self
        return (
            adapted if adapted.name == self.name else dataclasses.replace(adapted, name=self.name)
        )


@dataclasses.dataclass(frozen=True, eq=False)
class Player(_Policy):
    """A way of playing the cards, the dealer's discard included. Make one with `@player`."""

    name: str
    play: Callable[[], Routine] = dataclasses.field(repr=False)
    discard: Callable[[], Routine] = dataclasses.field(repr=False)
    function: Callable[..., Any] | None = dataclasses.field(default=None, repr=False)
    # The discard that other seats assume, where the real one is too slow or sees their cards.
    guess: Callable[[], Routine] | None = dataclasses.field(default=None, repr=False)
    # For such a player, the name of the one that its cards are read as.
    read_as: str | None = dataclasses.field(default=None, repr=False)
    # Under partner's best. Without these it gives its best card, and returns one as it discards.
    give: Callable[[], Routine] | None = dataclasses.field(default=None, repr=False)
    returns: Callable[[], Routine] | None = dataclasses.field(default=None, repr=False)
    reads_table: bool = dataclasses.field(default=False, repr=False)  # it uses both scratch blocks
    caveat: str = dataclasses.field(default="", repr=False)

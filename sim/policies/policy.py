"""What a bidder and a player are to the rest of the program."""

import dataclasses
import functools
import hashlib
from collections.abc import Callable
from typing import Any

import numpy as np

from ..compiling.freezing import Wrapper
from ..compiling.structs import Array
from ..engine.game.asking import address_of
from ..model.rules import Rules


@dataclasses.dataclass(frozen=True, eq=False)
class Routine:
    """Compiled code that answers one kind of question for a block, and the numbers it reads."""

    kernel: Any
    numbers: Array = dataclasses.field(default_factory=lambda: np.zeros(1, np.int32))
    lucky: bool = False  # it reads `view.luck`
    minds_score: bool = False  # it reads `view.us` or `view.them`
    function: Callable[..., Any] | None = None  # a user's own, for finding the line at fault

    @functools.cached_property
    def address(self) -> int:
        return address_of(self.kernel)

    def digest(self) -> str | None:
        """Tells one set of weights, or one table, from another."""
        return hashlib.sha256(self.numbers.data).hexdigest()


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
    # For a bidder that bids in another way under other rules.
    adapt: "Callable[[Rules], Bidder] | None" = dataclasses.field(default=None, repr=False)

    def under(self, rules: Rules) -> "Bidder":
        return self.adapt(rules) if self.adapt else self


@dataclasses.dataclass(frozen=True, eq=False)
class Player(_Policy):
    """A way of playing the cards, the dealer's discard included. Make one with `@player`."""

    name: str
    play: Callable[[], Routine] = dataclasses.field(repr=False)
    discard: Callable[[], Routine] = dataclasses.field(repr=False)
    function: Callable[..., Any] | None = dataclasses.field(default=None, repr=False)
    # The discard that other seats assume, where the real one is too slow or sees their cards.
    guess: Callable[[], Routine] | None = dataclasses.field(default=None, repr=False)

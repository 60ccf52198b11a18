"""The chance of winning the game from each score, by a chain over the ways a hand can score."""

import itertools
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from ..compiling.structs import Array
from ..engine.game.laws import is_game_over
from ..model.errors import EuchreError
from ..model.rules import Rules
from .measures import net_scores

_State: TypeAlias = tuple[int, int, int]  # the two scores, and the hands left
_NEXT, _TEAM_ONE_DEALS = (np.arange(4) + 1) % 4, np.arange(4) % 2 == 0  # by the person dealing
_LOST, _TIED, _WON = ((result, 0, -1) for result in range(3))


def _stage(state: _State) -> tuple[int, int]:
    """A state leads only to those of a lower stage."""
    one, two, left = state
    return left, 0 if left else -one - two


class Chain:
    """Team 1's chance at any score, by the person dealing and any last axis of `shares`.

    `shares_at` the two scores and the hands left is by the person dealing, and by the dealing
    team's net score.
    """

    def __init__(
        self, shares_at: Callable[[int, int, int], Array], rules: Rules, *last_axis: int
    ) -> None:
        self._shares_at, self._rules, self._nets = shares_at, rules, net_scores(rules)
        self._known = {end: np.full((4, *last_axis), end[0] / 2) for end in (_LOST, _TIED, _WON)}

    def _state(self, one: int, two: int, left: int) -> _State:
        rules = self._rules
        if not rules.target:  # only the lead matters
            one, two = one - min(one, two), two - min(one, two)
        decided = not rules.target and abs(one - two) > left * self._nets[-1]
        if decided or is_game_over(max(one, two), rules.hands - left, rules.target, rules.hands):
            return _WON if one > two else _LOST if one < two else _TIED
        return one, two, left

    def _following(self, state: _State) -> list[_State]:
        """By team 1's net score."""
        one, two, left = state
        return [
            self._state(one + max(net, 0), two + max(-net, 0), max(left - 1, 0))
            for net in self._nets
            if net
        ]

    def at(self, one: int, two: int, left: int = 0) -> Array:
        """`left` is how many hands are to come, in a game of so many."""
        unsolved: dict[_State, list[_State]] = {}
        waiting = [wanted := self._state(one, two, left)]
        while waiting:
            if (state := waiting.pop()) not in self._known and state not in unsolved:
                waiting += unsolved.setdefault(state, self._following(state))
        for _, alike in itertools.groupby(sorted(unsolved, key=_stage), _stage):
            states = [*alike]
            chances = self._before_a_hand(states, [unsolved[state] for state in states])
            self._known.update(zip(states, chances, strict=True))
        return self._known[wanted]

    def _before_a_hand(self, states: Sequence[_State], following: Sequence[list[_State]]) -> Array:
        shares = np.stack([self._shares_at(*state) for state in states])
        numbers = {state: n for n, state in enumerate({*itertools.chain(*following)})}
        later = np.stack([self._known[state] for state in numbers])[:, _NEXT]
        places = np.array([[numbers[state] for state in each] for each in following])
        thrown_in = shares[:, :, self._nets.index(0)]
        scored, scoring = np.zeros_like(thrown_in), np.flatnonzero(self._nets)
        for place, net in enumerate(scoring):
            reached = np.where(_TEAM_ONE_DEALS, places[:, place, None], places[:, ~place, None])
            scored += shares[:, :, net] * later[reached, np.arange(4)]
        # Throw-ins leave the score as it is, and go round the table or stay with the dealer.
        total, again = np.zeros_like(scored), np.ones_like(scored)
        for turn in range(1 if self._rules.redeal_by == "same" else 4):
            total += again * np.roll(scored, -turn, axis=1)
            again = again * np.roll(thrown_in, -turn, axis=1)
        if (again >= 1).any():
            one, two, _ = states[np.nonzero(again >= 1)[0][0]]
            raise EuchreError(
                f"These games never end: at {one}-{two} nearly every hand is thrown in. "
                "Use --rules stick, or a bidder that calls."
            )
        return total / (1 - again)

"""What the rest of a game holds at one table: the worth of each score, and of a fresh deal.

Every situation is played on the same deals, so most of the luck drops out of the step from one
score to the next. Many more deals, played with no score, then take it out of the level.
"""

import math

import numpy as np

from ..compiling.structs import Array
from ..engine.game.block import LANES
from ..model.game import Score
from ..model.position import Position
from ..policies.lineup import Lineup
from ..run.chunks import Runner
from .chances import Chances
from .measures import net_scores
from .scorebook import Scorebook
from .situations import Situation, Situations

_GROUPS = 64  # of deals. How they differ gives the error
_WITH_NO_SCORE = 0.25  # of the hands
_REMEMBERED = 4


def _whole_blocks(hands: float) -> int:
    """A power of two, so that most questions find theirs already played."""
    return int(LANES * 2 ** max(round(math.log2(hands / LANES)), 0))


def _shares(scores: Array, nets: int) -> Array:
    """By net score, and then by sample. The last score is a misdeal."""
    cells = (scores.reshape(-1, _GROUPS).astype(int) * _GROUPS + np.arange(_GROUPS)).ravel()
    groups = np.bincount(cells, minlength=(nets + 1) * _GROUPS).reshape(-1, _GROUPS)
    mean = groups.mean(axis=1, keepdims=True)
    return np.hstack([mean, mean + (groups - mean) / math.sqrt(_GROUPS)]) * _GROUPS / len(scores)


def _without_misdeals(shares: Array) -> Array:
    scored = shares[..., :-1, :].clip(0)
    return np.asarray(scored / scored.sum(axis=-2, keepdims=True))


class Prospects:
    """Person 1 is the one who asks."""

    def __init__(self, lineup: Lineup, runner: Runner) -> None:
        self._lineup, self._runner = lineup.without_search(), runner
        self._book, self._nets = Scorebook(self._lineup), net_scores(lineup.rules)
        self._chances: dict[tuple[Score, int, int], Chances] = {}

    def _worked_out(self, since: Score, left: int, hands: int) -> Chances:
        kinds, nets = Situations(self._lineup, since, left), len(self._nets)
        plain = {each.dealer: Situation(0, 0, 0, each.dealer) for each in kinds.numbers}
        few = _whole_blocks(hands * (1 - _WITH_NO_SCORE) / len(kinds.numbers))
        many = _whole_blocks(hands * _WITH_NO_SCORE / len(plain))
        wanted = dict.fromkeys(kinds.numbers, few)
        plain = plain if many > 2 * few else {}
        wanted |= dict.fromkeys(plain.values(), many)
        scores = self._book.scores(wanted, self._runner)
        luck = {
            dealer: _shares(scores[each][:few], nets) - _shares(scores[each], nets)
            for dealer, each in plain.items()
        }
        shares = [_shares(scores[s][:few], nets) - luck.get(s.dealer, 0) for s in kinds.numbers]
        played = sum(wanted.values())
        return Chances(self._lineup.rules, kinds, _without_misdeals(np.array(shares)), played)

    def chances(self, since: Score, left: int, hands: int) -> Chances:
        """At every score that can follow `since`, from about so many hands."""
        if (found := self._chances.get(asked := (since, left, hands))) is None:
            found = self._worked_out(*asked)
            self._chances = dict([*self._chances.items(), (asked, found)][-_REMEMBERED:])
        return found

    def fresh_deal(self, position: Position, hands: int) -> Array:
        """The asking team's points on a hand that is not misdealt, by sample."""
        plain = Situation(0, 0, 0, -position.seat % 4)
        scores = self._book.scores({plain: _whole_blocks(hands)}, self._runner.quiet())[plain]
        worth = self._nets @ _without_misdeals(_shares(scores, len(self._nets)))
        return np.asarray(worth * (-1 if position.seat % 2 else 1))

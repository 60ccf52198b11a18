"""Euchre as a PettingZoo environment, for reinforcement learning. It needs the extra `rl`."""

from typing import Any

from ..model.errors import needs_extra
from ..model.parse.rules import RulesLike
from .actions import ACTIONS

__all__ = ["ACTIONS", "env"]


def env(rules: RulesLike = None, *, reward: str = "game", render_mode: str | None = None) -> Any:
    """A turn-based environment with action masks, in which an episode is a whole game.

    `reward` is `game`, for 1 to the winners and -1 to the losers, or `points` after each hand.
    """
    try:
        from pettingzoo.utils import OrderEnforcingWrapper

        from .environment import EuchreEnvironment
    except ImportError:
        raise needs_extra("rl", "The environment") from None
    return OrderEnforcingWrapper(EuchreEnvironment(rules, reward, render_mode))

"""The table's game, behind PettingZoo's turn-based interface."""

import secrets
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from ..compiling.structs import Array
from ..model.errors import EuchreError, quoted, unknown
from ..model.game import GameRecord, ours_first
from ..model.parse.numbers import SEED_LIMIT, read_seed
from ..model.parse.rules import RulesLike, read_rules
from ..table.game_in_play import GameInPlay
from ..table.stepping import CHAIR_NAMES
from .actions import ACTION_NUMBERS, actions_under
from .observations import observation, row_type

_REWARDS, _MODES = ("game", "points"), ["ansi", "human"]


class EuchreEnvironment(AECEnv):
    metadata: ClassVar = {"name": "euchre_v0", "render_modes": _MODES, "is_parallelizable": False}

    def __init__(self, rules: RulesLike, reward: str, render_mode: str | None) -> None:
        super().__init__()
        if reward not in _REWARDS:
            raise EuchreError(unknown("reward", reward, _REWARDS))
        if render_mode not in (None, *_MODES):
            raise EuchreError(unknown("render mode", render_mode, _MODES))
        self.rules, self.render_mode, self._reward = read_rules(rules), render_mode, reward
        self.possible_agents = [f"player_{chair}" for chair in range(4)]
        self._seeds = np.random.default_rng(secrets.randbits(64))
        self.actions = actions = actions_under(self.rules)
        most = np.ones_like(np.zeros(1, row_type(self.rules)).view(np.int16))
        most[-3:] = self.rules.target + max(self.rules.lone_march, 4) * max(self.rules.hands, 1)
        self.action_spaces = {name: spaces.Discrete(len(actions)) for name in self.possible_agents}
        self.observation_spaces = {
            name: spaces.Dict(
                observation=spaces.Box(0, most, dtype=np.int16),
                action_mask=spaces.Box(0, 1, (len(actions),), np.int8),
            )
            for name in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        """A seed gives the deals of `Game` with that seed, and settles the later games too."""
        if seed is None:
            seed = int(self._seeds.integers(SEED_LIMIT))
        else:
            self._seeds = np.random.default_rng(seed := read_seed(seed))
        self._game = GameInPlay(GameRecord(CHAIR_NAMES, self.rules), seed)
        self.agents = [*self.possible_agents]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {name: {} for name in self.agents}
        self._go_on()

    def _go_on(self) -> None:
        game = self._game
        if game.turn is None and not game.over:
            game.deal_next()
        self.agent_selection = self.possible_agents[game.turn or 0]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Array]:
        game, chair, deal = self._game, self.possible_agents.index(agent), self._game.deal
        mask = np.zeros(len(self.actions), np.int8)
        if chair == game.turn:
            mask[[ACTION_NUMBERS[name] for name in game.legal]] = 1
        position, score = deal.story.position(deal.seat(chair)), ours_first(game.score, chair)
        return {"observation": observation(position, score, deal.hands_left), "action_mask": mask}

    def step(self, action: int | None) -> None:
        game, agent = self._game, self.agent_selection
        if game.turn is None:
            return self._was_dead_step(action)
        move = self.actions[action or 0] if self.action_space(agent).contains(action) else ""
        if move not in game.legal:
            raise EuchreError(f"Action {quoted(action)} is not legal now: choose by action_mask.")
        before = game.score[0] - game.score[1]
        game.play(game.turn, move)
        lead = game.score[0] - game.score[1]
        gain = lead - before if self._reward == "points" else int(np.sign(lead)) * game.over
        self.rewards = dict(zip(self.agents, (gain, -gain) * 2, strict=True))
        self.terminations = dict.fromkeys(self.agents, game.over)
        self._cumulative_rewards[agent] = 0
        self._accumulate_rewards()
        return self._go_on()

    def render(self) -> str | None:
        """What the chair on turn knows. For a human it is printed, as it is after every move."""
        game, told = self._game, ["score {}-{}".format(*self._game.score)]
        if game.turn is not None:
            known = game.view(game.turn).position.keywords().items()
            told += [f"{self.agent_selection} to move", *(f"{name} {each}" for name, each in known)]
        if self.render_mode != "human":
            return "; ".join(told)
        print(*told, sep="; ")
        return None

    def close(self) -> None:
        """Nothing is held open."""

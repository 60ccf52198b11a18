"""The policies that have names."""

import dataclasses
import functools
import re

import numpy as np

from ..engine.game.order import CLAIMS
from ..model.errors import PolicyError, quoted, unknown
from ..model.parse.numbers import read_count
from ..model.parse.texts import read_settings
from .bidding.claims import claim_at_random
from .bidding.point_count import read_point_count
from .bidding.solved import SOLVED, SOLVED_RULES
from .bidding.table import bidder_in_file
from .people.model import PEOPLE_FORMAT, People, people_in
from .people.playing import STAGES
from .play import sampler
from .play.expert import play_expert
from .play.learned.weights import learned_player, shipped_rows
from .policy import PRESETS, Bidder, Player, Routine, numbers_after
from .presets import kernels

DEFAULT_BIDDER, DEFAULT_PLAYER = "solved", "learned"
SAMPLER_LAYOUTS, EXPERT_LAYOUTS, MOST_LAYOUTS = 50, 4096, 100_000

BIDDERS = {
    "random": "any legal answer, with equal chance",
    "never": "passes whenever it may",
    "guide": "calls on three trump; alone on both bowers and the ace or king",
    "points": "a middle-of-the-road point count",
    "cautious": "the same count, wanting more to call",
    "bold": "the same count, wanting less",
    "tuned": "the best whole-number point count that tune has found",
    "solved": "the equilibrium for the rules and score; solved:stick or solved:redeal for points",
    "club": "keen players: sound values, with slips and leanings fitted to recorded games",
    "casual": "an ordinary table: it calls at each turn as often as online players do",
}
PLAYERS = {
    "random": "any legal card or discard, with equal chance",
    "basic": "sound rules of thumb, and the fastest",
    "learned": "trained by self-play: strong and fast",
    "club": "keen players: the cards of learned, loosely, with habits fitted to recorded games",
    "casual": "an ordinary table: simple habits, and more slips",
    "expert": f"the strongest: reads the table and tries {EXPERT_LAYOUTS} layouts; expert:N for N",
    "sampler": "solves 50 layouts that fit what it has seen; sampler:N for N",
    "open": "sees every hand: a bound, not a player",
}
_BID_KERNELS = {
    "random": kernels.bid_random,
    "never": kernels.bid_never,
    "guide": kernels.bid_guide,
}

COUNTS = ("points", "cautious", "bold", "tuned")
_SOLVED = {rule: PRESETS / f"solved-{rule}.npz" for rule in SOLVED_RULES}
PEOPLE = ("club", "casual")
# How others read `expert`: it plays as `learned` does, unless another card is close.
_NEARLY_LEARNED = People(
    "nearly learned",
    {f"play.value.{stage}": 1.0 for stage in STAGES}
    | {"play.habit.higher_of_equals": -30.0, "play.slip": 0.01},
)


@functools.cache
def named_people(name: str) -> People:
    path = PRESETS / f"{name}.toml"
    return people_in(read_settings(path, PEOPLE_FORMAT), path, name)


@functools.cache
def named_bidder(name: str) -> Bidder:
    if name in PEOPLE:
        return named_people(name).bidder()
    if name == "solved":
        return SOLVED
    if name.startswith("solved:"):
        if (rule := name.partition(":")[2]) not in _SOLVED:
            raise PolicyError(unknown("table", rule, _SOLVED))
        return bidder_in_file(name, _SOLVED[rule])
    if name not in BIDDERS:
        raise PolicyError(
            unknown("bidder", name, BIDDERS) + " Or give FILE.toml, FILE.npz or FILE.py:function."
        )
    if name in COUNTS:
        return read_point_count(PRESETS / f"{name}.toml", name).bidder()
    routine = Routine(_BID_KERNELS[name], lucky=name == "random")
    at_random = Routine(claim_at_random, lucky=True)
    claims = dict.fromkeys(CLAIMS if name == "random" else (), lambda: at_random)
    bare = (lambda: routine) if name == "random" else None
    return Bidder(name, lambda: routine, claims=claims, no_trump=bare)


def _player(name: str, play: Routine, discard: Routine) -> Player:
    return Player(name, lambda: play, lambda: discard)


def _passing_as_learned(name: str, routine: Routine) -> Player:
    """For one that searches: the others must be able to read what it gives and returns."""

    def learned() -> Routine:
        return named_player("learned").play()

    return dataclasses.replace(_player(name, routine, routine), give=learned, returns=learned)


def _searcher(name: str, routine: Routine) -> Player:
    guess = named_player("basic").discard
    return dataclasses.replace(_passing_as_learned(name, routine), guess=guess, read_as="club")


def _layouts_in(name: str, usual: int) -> int:
    kind, _, given = name.partition(":")
    return read_count(given if ":" in name else usual, f"the {kind}'s layouts", MOST_LAYOUTS)


def _expert(layouts: int) -> Player:
    numbers = numbers_after(shipped_rows(), np.array([layouts], np.int32))
    routine = Routine(play_expert, numbers, minds_stakes=True)
    return dataclasses.replace(
        _passing_as_learned(f"expert:{layouts}", routine),
        guess=named_player("learned").discard,
        read_as=_NEARLY_LEARNED.name,
        reads_table=True,
    )


@functools.cache
def stand_in(name: str) -> Player:
    """The player that a `read_as` names."""
    return _NEARLY_LEARNED.player() if name == _NEARLY_LEARNED.name else named_player(name)


@functools.cache
def named_player(name: str) -> Player:
    if name == "random":
        routine = Routine(kernels.play_random, lucky=True)
        return dataclasses.replace(_player(name, routine, routine), give=lambda: routine)
    if name == "basic":
        return _player(name, Routine(kernels.play_basic), Routine(kernels.discard_basic))
    if name == "learned":
        return learned_player(name, shipped_rows())
    if name in PEOPLE:
        return named_people(name).player()
    if name.partition(":")[0] == "expert":
        return _expert(_layouts_in(name, EXPERT_LAYOUTS))
    if name == "open":
        return _searcher(name, Routine(sampler.play_open))
    if name.partition(":")[0] == "sampler":
        layouts = _layouts_in(name, SAMPLER_LAYOUTS)
        routine = Routine(sampler.play_sampler, np.array([layouts], np.int32))
        return _searcher(f"sampler:{layouts}", routine)
    raise PolicyError(
        unknown("player", name, PLAYERS) + " Or give FILE.toml, FILE.npz or FILE.py:function."
    )


def _as_users_write_it(preset: str, decorator: str) -> str:
    """A preset's source with public imports, and its last function decorated."""
    source = (PRESETS / f"{preset}.py").read_text(encoding="utf-8")
    imports = list(re.finditer(r"^from (\S+) import (\([^)]*\)|.*)\n", source, re.MULTILINE))
    names: dict[str, list[str]] = {"sim": [decorator.partition("(")[0]], "sim.cardsets": []}
    for found in imports:
        public = "sim.cardsets" if found[1].endswith(("bits", "cardsets")) else "sim"
        names[public] += re.findall(r"\w+", found[2])
    lines = [
        f"from {home} import {', '.join(sorted(used))}\n" for home, used in names.items() if used
    ]
    source = source[: imports[0].start()] + "".join(lines) + source[imports[-1].end() :]
    start, _, last = source.rpartition("\ndef ")
    return f"{start}\n@{decorator}\ndef {last}"


def preset_text(name: str, as_player: bool = False) -> str:
    """A built-in policy as a file to edit."""
    name = name.strip().lower()
    if name == "basic":
        return _as_users_write_it(name, "player(discard=discard)")
    if name == "random" and as_player:
        source = _as_users_write_it("random_player", "player").replace("@player\n", "")
        made = "player(random_player, discard=random_player, give=random_player)"
        return f"{source}\n\nrandom = {made}\n"
    if name == "random":
        source = _as_users_write_it("random_bidder", "bidder").replace("@bidder\n", "")
        return f"{source}\n\nrandom = bidder(random_bidder, no_trump=random_bidder)\n"
    if name in _BID_KERNELS:
        return _as_users_write_it(name, "bidder")
    if name in (*COUNTS, *PEOPLE):
        return (PRESETS / f"{name}.toml").read_text(encoding="utf-8")
    if (kind := name.partition(":")[0]) in (*PLAYERS, "solved"):
        start = "tuned" if kind == "solved" else "basic"
        raise PolicyError(f"{quoted(name)} has no file to edit: start from {start} instead.")
    raise PolicyError(unknown("policy", name, {**BIDDERS, **PLAYERS}))

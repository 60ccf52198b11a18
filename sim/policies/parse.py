"""From what a user gives for `bidder` or `player` to one policy for each person."""

import dataclasses
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeAlias, TypeGuard, TypeVar

from ..model.errors import PolicyError, quoted, unknown
from ..model.parse.texts import PathLike, named, read_settings
from .bidding.point_count import COUNT_FORMAT, PointCount, point_count_in, read_point_count
from .bidding.table import bidder_in_file
from .builtin import COUNTS, DEFAULT_BIDDER, DEFAULT_PLAYER, named_bidder, named_player
from .people.model import PEOPLE_FORMAT, is_people, people_in
from .play.learned.weights import learned_player, read_weights
from .policy import PRESETS, Bidder, Player
from .stored.archive import ARCHIVE_SUFFIX
from .user.files import load_from_file
from .user.plugins import bidder, player

OnePolicy: TypeAlias = PathLike | Bidder | Player | Callable[..., Any]
Policies: TypeAlias = OnePolicy | Sequence[OnePolicy] | None
Each = TypeVar("Each")
Policy = TypeVar("Policy", Bidder, Player)

_PYTHON_FILE = re.compile(r"(.+\.py)(?::(\w*))?", re.IGNORECASE)


def _from_object(given: object, kind: type[Policy], wrap: Callable[[Any], Policy]) -> Policy:
    if isinstance(given, kind):
        return given
    if isinstance(given, Bidder | Player):
        raise PolicyError(
            f"{quoted(given.name)} is a {type(given).__name__.lower()}, and a "
            f"{kind.__name__.lower()} is wanted here: check its decorator."
        )
    return wrap(given)


def _read(
    given: object,
    kind: type[Policy],
    wrap: Callable[[Any], Policy],
    by_name: Callable[[str], Policy],
) -> Policy:
    if not isinstance(given, str | os.PathLike):
        return _from_object(given, kind, wrap)
    text = os.fspath(given).strip()
    if found := _PYTHON_FILE.fullmatch(text):
        policy = _from_object(load_from_file(found[1], found[2] or "", kind), kind, wrap)
        name = f"{named(Path(found[1]).name)}:{found[2] or policy.name}"
        return dataclasses.replace(policy, name=name)
    if text.lower().endswith(".toml"):
        if is_people(settings := read_settings(text, max(COUNT_FORMAT, PEOPLE_FORMAT))):
            people = people_in(settings, text)
            return _from_object(people.bidder() if kind is Bidder else people.player(), kind, wrap)
        return _from_object(point_count_in(settings, text).bidder(), kind, wrap)
    return by_name(text.lower())


def _is_archive(given: object) -> TypeGuard[PathLike]:
    return isinstance(given, str | os.PathLike) and os.fspath(given).lower().endswith(
        ARCHIVE_SUFFIX
    )


def read_bidder(given: OnePolicy) -> Bidder:
    if _is_archive(given):
        return bidder_in_file(named(Path(given).name), given)
    return _read(given, Bidder, bidder, named_bidder)


def read_player(given: OnePolicy) -> Player:
    if _is_archive(given):
        weights = read_weights(given)
        return learned_player(named(Path(given).name), weights.rows, weights.kernel)
    return _read(given, Player, player, named_player)


def is_one_file(text: str) -> bool:
    """Whether any commas are part of a file's name."""
    found = _PYTHON_FILE.fullmatch(text)
    return os.path.isfile(found[1] if found else text)  # noqa: PTH113 (Path raises on long text)


def _for_each_person(
    given: Policies, read: Callable[[OnePolicy], Policy], kind: str
) -> tuple[Policy, ...]:
    parts: list[Any] = [given]
    if isinstance(given, str) and not is_one_file(given):
        parts = [part.strip() for part in given.split(",")]
    elif isinstance(given, list | tuple):
        parts = list(given)
    if len(parts) not in (1, 2, 4):
        raise PolicyError(
            f"{len(parts)} {kind}s were given: give one for the table, two for the teams, or four."
        )
    policies: list[Policy] = []
    for place, part in enumerate(parts):
        policies.append(policies[parts.index(part)] if part in parts[:place] else read(part))
    return tuple(policies * (4 // len(parts)))


def fewest(by_person: Sequence[Each]) -> Sequence[Each]:
    """Four people's policies as the flags take them: one for the table, two, or four."""
    return next(by_person[:n] for n in (1, 2, 4) if [*by_person] == [*by_person[:n]] * (4 // n))


def read_bidders(given: Policies) -> tuple[Bidder, ...]:
    return _for_each_person(DEFAULT_BIDDER if given is None else given, read_bidder, "bidder")


def read_players(given: Policies) -> tuple[Player, ...]:
    return _for_each_person(DEFAULT_PLAYER if given is None else given, read_player, "player")


def read_count_file(given: PathLike) -> PointCount:
    """A point count from a TOML file, or a built-in one by name."""
    name = os.fspath(given).strip().lower()
    if name.endswith(".toml"):
        return read_point_count(given)
    if name not in COUNTS:
        raise PolicyError(unknown("point count", given, COUNTS) + " Or give FILE.toml.")
    return read_point_count(PRESETS / f"{name}.toml", name)

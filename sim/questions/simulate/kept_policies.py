"""Keeping the trained numbers that a lineup plays by, so that a run can go on after retraining."""

import copy
import dataclasses
from collections.abc import Iterator

from ...compiling.structs import Array, aligned_bytes
from ...engine.game.block import BID_QUESTIONS
from ...engine.game.order import CLAIMS
from ...model.parse.texts import PathLike
from ...policies.builtin import BIDDERS, PLAYERS
from ...policies.lineup import Lineup
from ...policies.policy import Routine
from ...policies.stored.archive import ARCHIVE_SUFFIX, ArchiveKind, read_archive, write_archive


def _trained(lineup: Lineup) -> Iterator[Routine]:
    """Of built-in policies and trained files. A user's own code and counts are theirs to keep."""
    for question, slots in lineup.slots.items():
        policies = lineup.bidders if question in (*BID_QUESTIONS, *CLAIMS) else lineup.players
        for routine, persons in slots.items():
            name = policies[persons.bit_length() - 1].name.lower()
            ours = name.partition(":")[0] in BIDDERS | PLAYERS or name.endswith(ARCHIVE_SUFFIX)
            if ours and type(routine) is Routine:
                yield routine


def _numbers(lineup: Lineup, in_game: bool) -> dict[str, Array]:
    found = {field.removesuffix("_weights"): rows for field, rows in lineup.special_rows.items()}
    found |= {"stakes": lineup.stakes} if in_game else {}
    for place, routine in enumerate(dict.fromkeys(_trained(lineup))):
        found[f"{place}-{routine.kernel.__name__}"] = routine.numbers
        if in_game and routine.in_game:
            found[f"{place}-in-game"] = lineup.for_a_game(routine).numbers
    return found


def _kind(numbers: dict[str, Array]) -> ArchiveKind:
    """How many ways of bidding a game has depends on the training."""
    forms = {
        name: (array.dtype.type, None if name.endswith("in-game") else array.shape)
        for name, array in numbers.items()
    }
    return ArchiveKind("kept policies", 1, forms)


def keep_numbers(path: PathLike, lineup: Lineup, in_game: bool) -> None:
    numbers = _numbers(lineup, in_game)
    write_archive(path, _kind(numbers), numbers, lineup.retrained)


def _aligned(array: Array) -> Array:
    aligned = aligned_bytes(array.nbytes).view(array.dtype).reshape(array.shape)
    aligned[...] = array
    return aligned


def as_kept(path: PathLike, lineup: Lineup, in_game: bool) -> Lineup:
    """The same policies, with the numbers that they had."""
    arrays, retrained = read_archive(path, _kind(_numbers(lineup, in_game)))
    numbers, then = {name: _aligned(array) for name, array in arrays.items()}, copy.copy(lineup)
    then.retrained, then.in_game, earlier = retrained, {}, {}
    for place, routine in enumerate(dict.fromkeys(_trained(lineup))):
        own = numbers[f"{place}-{routine.kernel.__name__}"]
        earlier[routine] = dataclasses.replace(routine, numbers=own)
        if (for_a_game := numbers.get(f"{place}-in-game")) is not None:
            now = lineup.for_a_game(routine)
            then.in_game[earlier[routine]] = dataclasses.replace(now, numbers=for_a_game)
    then.slots = {
        question: {earlier.get(routine, routine): persons for routine, persons in slots.items()}
        for question, slots in lineup.slots.items()
    }
    then.special_rows = {key: numbers[key.removesuffix("_weights")] for key in lineup.special_rows}
    if in_game:
        then.stakes = numbers["stakes"]
    return then

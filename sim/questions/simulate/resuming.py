"""Making sure that a dataset goes on with the very policies that began it."""

import contextlib
import logging

from ...model.errors import EuchreError, listed, printable
from ...policies.builtin import BIDDERS, PLAYERS
from ...policies.lineup import Lineup
from ...policies.parse import fewest
from ...records.dataset import KEPT_POLICIES, Dataset
from .kept_policies import as_kept

# Datasets of these formats may keep no numbers: the release that wrote each, and what has changed.
_EARLIER = {1: ("5d6a3ba", ("solved", "learned")), 2: ("bafac9c", ("club", "casual"))}


def policy_names(lineup: Lineup) -> dict[str, list[str]]:
    kinds = {"bidders": lineup.bidders, "players": lineup.players}
    return {key: [*fewest([each.name for each in policies])] for key, policies in kinds.items()}


def _as_flags(names: dict[str, list[str]]) -> str:
    return " ".join(f"--{key[:-1]} {','.join(some)}" for key, some in names.items())


def _way_out(dataset: Dataset, lineup: Lineup) -> str:
    if flags := dataset.settings.get("went_on_with"):
        return f"give {printable(str(flags))} again"
    release, changed = _EARLIER.get(dataset.format, ("", ()))
    rule, names = "stick" if lineup.rules.stick_the_dealer else "redeal", policy_names(lineup)
    known = {"solved": f"solved-{rule}.npz", "learned": "learned.npz"}
    known |= {f"solved:{each}": f"solved-{each}.npz" for each in ("stick", "redeal")}
    every = [name for some in names.values() for name in some]
    files = {n: known.get(n, f"{n}.toml") for n in every if n.partition(":")[0] in changed}
    if not files or (dataset.folder / KEPT_POLICIES).exists():
        return "give the same ones to go on, or another --out"
    flags = _as_flags({key: [files.get(n, n) for n in some] for key, some in names.items()})
    return (
        f"copy {listed(files.values(), 'and')} from sim/policies/presets as it was at commit "
        f"{release}, and give {flags}"
    )


def lineup_that_began(dataset: Dataset, lineup: Lineup, in_game: bool) -> Lineup:
    """Policies whose numbers are the same may come under any names."""
    began = dataset.settings.get("policies_sha256")
    if (digest := lineup.digest(in_game=in_game)) is not None and digest == began:
        if any(dataset.settings.get(key) != names for key, names in policy_names(lineup).items()):
            dataset.settings["went_on_with"] = _as_flags(policy_names(lineup))
        return lineup
    dataset.check_settings(policy_names(lineup))
    if digest is None:
        raise EuchreError(
            f"{dataset.label} cannot be resumed: a policy uses an object whose contents cannot be "
            "compared. Use numbers, tuples, arrays and functions, or give another --out."
        )
    with contextlib.suppress(EuchreError):
        kept = as_kept(dataset.folder / KEPT_POLICIES, lineup, in_game)
        if kept.digest(in_game=in_game) == began:
            told = "The policies have been retrained, so it goes on with those that it kept."
            logging.getLogger("sim").warning(told)
            return kept
    raise EuchreError(
        f"{dataset.label} was begun with policies that have changed since: "
        f"{_way_out(dataset, lineup)}."
    )


def check_finished(dataset: Dataset, lineup: Lineup, in_game: bool) -> None:
    """Our own retraining is no reason not to print it. A change to the user's code is."""
    names = policy_names(lineup)
    ours = {name.partition(":")[0] for some in names.values() for name in some}
    changed = {*_EARLIER.get(dataset.format, ("", ()))[1]}
    unkept = not (dataset.folder / KEPT_POLICIES).exists()
    same_names = all(dataset.settings.get(key) == some for key, some in names.items())
    if not (same_names and (ours <= {*BIDDERS, *PLAYERS} or unkept and ours & changed)):
        lineup_that_began(dataset, lineup, in_game)

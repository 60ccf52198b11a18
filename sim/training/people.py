"""Making `club` and `casual`: python -m sim.training.people FOLDER RECORD...

It writes the two networks that value calls, unless the folder has them, and then the two files.
The people take their values from the package, so to ship new ones give its `presets` folder.
"""

import itertools
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..engine.game.order import TURNS
from ..model.parse.numbers import read_threads
from ..policies.people.bidding import TURN_NAMES
from ..policies.people.model import PEOPLE_KEYS, People
from ..policies.people.values import CALL_VALUES, in_bytes, values_name
from ..policies.stored.archive import write_archive
from ..questions.fit.hands import CLUB_DEALS, deal_mark
from ..questions.fit.likelihood import DEFAULTS, SPREADS, Sample
from ..questions.fit.numbers import people_from
from ..questions.fit.question import distinct_games, readable_deals, sample_of
from ..questions.simulate.question import simulate
from ..records.reading import read_records
from ..run.chunks import Runner
from .bidding import learn_values
from .firmness import MOVE_KINDS, firmer, firmness, valued_decisions

VALUE_DEALS, CALIBRATION_HANDS, SEED = "12M", "2M", 1
# The share of hands called at each of the first six turns, at World of Card Games' online tables.
ONLINE_CALLS = (0.05, 0.17, 0.05, 0.30, 0.18, 0.11)
# Of the club's heed to a call's value or a donation, and of its slips.
_CASUAL_HEED, _CASUAL_SLIPS = 0.5, 2.0
# A fit takes the skill that habits miss for noise, which would play far worse than people do.
_FIRM_HABITS = 2.0
_CALIBRATIONS, _PINNED = 12, 1e-4


def learn_call_values(path: Path, stick: bool, deals: str = VALUE_DEALS) -> None:
    """A call's worth against point counters, whose passes tell about as much as people's do."""
    rules = "stick" if stick else "redeal"
    _, saved = learn_values(path, deals, rules=rules, against="points", seed=SEED)
    rows, unit = in_bytes(saved.arrays["state"][0])
    settings = saved.settings | {"command": "python -m sim.training.people", "unit": float(unit)}
    write_archive(path, CALL_VALUES, {"rows": rows}, settings)
    saved.finish()


def _calling_as_online(people: People) -> People:
    """Move each turn's lean by the log odds that it is out. The last two turns follow the sixth."""
    online = np.array(ONLINE_CALLS)
    wanted = online / (1 - np.cumsum(online))
    for _ in range(_CALIBRATIONS):
        seated: dict[str, Any] = {"bidder": people.bidder(), "player": "basic", "rules": "stick"}
        run, calls = simulate(CALIBRATION_HANDS, seed=SEED, **seated), np.zeros(TURNS)
        for count in run.counts:
            calls[4 * count["round"] + count["seat"] - 5] += count["hands"] / run.hands
        shifts = np.log(wanted * (1 - np.cumsum(calls[:6])) / calls[:6]) * 1.5
        values = dict(people.values)
        for name, shift in zip(TURN_NAMES, shifts, strict=False):
            values[f"bid.lean.{name}"] = round(values[f"bid.lean.{name}"] + shift, 3)
        last = values[f"bid.lean.{TURN_NAMES[5]}"]
        people = People(people.name, values | {f"bid.lean.{n}": last for n in TURN_NAMES[6:]})
    return people


def _casual(sample: Sample, club: People) -> People:
    """The recorded players' habits, fitted with no heed to what a move is worth."""
    valued = np.array(["value" in key or "best_card" in key for key in PEOPLE_KEYS])
    means, spreads = np.where(valued, 0, DEFAULTS), np.where(valued, _PINNED, SPREADS)
    weights, _ = sample.likeliest(np.ones(len(sample.decisions), bool), means, means, spreads)
    values = dict(people_from("casual", weights).values)
    for key in PEOPLE_KEYS:
        if key.endswith("slip"):
            values[key] = round(_CASUAL_SLIPS * max(values[key], club.values[key]), 4)
        elif key.startswith("play.habit"):
            values[key] = round(_FIRM_HABITS * values[key], 4)
        elif key in ("bid.value", "bid.loner_value", "bid.score.donation"):
            values[key] = round(_CASUAL_HEED * club.values[key], 4)
    return _calling_as_online(People("casual", values))


def make_people(folder: Path, records: Sequence[str]) -> None:
    for stick in (True, False):
        if not (path := folder / values_name(stick)).exists():
            learn_call_values(path, stick)
    games = distinct_games(map(read_records, records))
    stories = [story for game in games for story in readable_deals(game)]
    sample = sample_of(stories, SEED, runner := Runner(read_threads(None)))
    club = fitted = people_from("club", sample.likeliest(np.ones(4 * len(stories), bool))[0])
    decisions = [*itertools.chain(*valued_decisions(games, fitted, SEED, runner))]
    firm = {kind: firmness(fitted, kind, decisions) for kind in MOVE_KINDS}
    for kind, times in firm.items():
        club = firmer(club, kind, times)
    marks = textwrap.fill(" ".join(sorted(map(deal_mark, stories))), 100)
    (folder / CLUB_DEALS).write_text(marks + "\n", encoding="utf-8")
    made = (
        f"Made by python -m sim.training.people, with seed {SEED}, from {len(stories)} deals of "
        f"{len(games)} recorded games."
    )
    scaled = " Its bids are {bid} times as firm as the fit's, and its cards {play}.".format(**firm)
    online = " Its leans are set to call as often as online tables do, under stick-the-dealer."
    for people, comment in ((club, made + scaled), (_casual(sample, fitted), made + online)):
        (folder / f"{people.name}.toml").write_text(people.as_toml(comment), encoding="utf-8")


if __name__ == "__main__":
    make_people(Path(sys.argv[1]), sys.argv[2:])

"""How well the built-in policies meet the house rules, and what those cost in speed.

python benchmarks/house.py [SECTION ...]
"""

import dataclasses
import functools
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from equilibrium import SEED, TRAINING_SEED, gain, written
from speed import report, speeds

from sim import BidView, Rules, match, simulate
from sim.engine.game.laws import PASS
from sim.engine.game.order import DEFEND
from sim.model.parse.rules import read_rules
from sim.model.rules import claims_under
from sim.policies.bidding.solved import SOLVED, house_weights, solved_entries
from sim.policies.bidding.table import bid_table_bidder
from sim.policies.builtin import named_bidder
from sim.policies.user.compiled import routine_for
from sim.training.bidding import learn_values
from sim.training.call_values import best_entries

REPLY_DEALS, MARGIN = "6M", 0.03
EACH_RULE = (
    "canadian lone-euchre=4 loner-lead=loner redeal-by=same defend-alone defend-alone=any farmer "
    "go-under=same go-under misdeal=ace-no-face must-hold-trump super-euchre lone-march=5"
)
MIXES = ("stick,defend-alone,farmer", "stick,canadian,lone-euchre=4,defend-alone,must-hold-trump")
CARD_RULES = (
    "joker",
    "joker=spades",
    "partners-best",
    "partners-best=blind",
    "no-trump",
    "lone-must-march",
)
CARD_MIXES = ("joker,defend-alone,target=11", "stick,go-under,partners-best=blind,no-trump")
EVERY_RULE = (
    "stick,canadian,lone-euchre=4,loner-lead=loner,defend-alone=any,go-under,misdeal=ace-no-face,"
    "must-hold-trump,super-euchre,lone-march=5"
)


def reply(each: Sequence[str] = (*EACH_RULE.split(), *MIXES, EVERY_RULE)) -> None:
    """A best reply is refined from `solved`'s own network, and changes only a choice that is clear.

    The table of the plain rules meets the same reply, to show what there is to find.
    """
    for words in each:
        rules = read_rules(words)
        entries = solved_entries(rules)
        with tempfile.TemporaryDirectory() as folder:
            values, _ = learn_values(
                Path(folder) / "reply.npz",
                REPLY_DEALS,
                rules=rules,
                against=bid_table_bidder("rival", entries, rules),
                start=house_weights(rules),
                seed=TRAINING_SEED,
                progress=False,
            )
        chosen = np.where(entries & 3 == PASS, PASS, entries)
        lead = values.max(axis=-1) - np.take_along_axis(values, chosen[..., None], axis=-1)[..., 0]
        replied = np.where(lead > MARGIN, best_entries(values), entries)
        plain = Rules(stick_the_dealer=rules.stick_the_dealer)
        gains = [gain(replied, entries, team, rules, deals=500_000) for team in range(2)]
        sides = bid_table_bidder("", replied, rules), named_bidder(f"solved:{plain}")
        over_plain = match(*sides, deals=500_000, rules=rules, seed=SEED, progress=False).points
        told = " and ".join(map(written, gains))
        print(f"{words}: gains {told}; on the plain table {written(over_plain)}", flush=True)


def card_reply() -> None:
    reply((*CARD_RULES, *CARD_MIXES))


def card_play() -> None:
    """The players under each rule that changes the cards, all bidding as `solved`."""
    for words in CARD_RULES:
        rules = f"stick,{words}"
        for one, other, deals in (
            ("learned", "sampler", 8000),
            ("learned", "basic", 200_000),
            ("expert", "learned", 2000),
        ):
            lead = match(one, other, deals=deals, rules=rules, seed=SEED, progress=False).points
            print(f"{words}: {one} over {other} {lead:+.3f}", flush=True)


def card_people() -> None:
    """What each kind of person loses to `strong`, beside the plain game."""
    for words in ("redeal", *CARD_RULES):
        leads = (
            match(
                "solved+learned",
                f"{kind}+{kind}",
                deals=100_000,
                rules=words,
                seed=SEED,
                progress=False,
            ).points
            for kind in ("club", "casual")
        )
        print("{}: club {:+.3f}, casual {:+.3f}".format(words, *leads), flush=True)


def _always(view: BidView) -> bool:
    return True


def _never(view: BidView) -> bool:
    return False


def claims() -> None:
    """Games won by `solved`, against itself with one claim made always, or never."""
    for words in (
        "defend-alone",
        "defend-alone=any",
        "farmer",
        "go-under=same",
        "go-under",
        "misdeal=ace-no-face",
    ):
        rules, told = read_rules(f"stick,{words}"), []
        solved, (phase,) = SOLVED.under(rules), claims_under(rules)
        for habit in (_always, _never):
            own = {phase: functools.partial(routine_for, habit, phase, "")}
            rival = dataclasses.replace(solved, claims=own)
            won = match(solved, rival, games=100_000, rules=rules, seed=SEED, progress=False).win
            told.append(f"{won:.2%} against {habit.__name__[1:]}")
        print(f"{words}: {', '.join(told)}", flush=True)


def _two_trump(view: BidView) -> bool:
    return view.trumps >= 2


def lone() -> None:
    """The players where each defender with two trump plays alone, against a loner or any call."""
    for words in ("stick,defend-alone", "stick,defend-alone=any"):
        own = {DEFEND: functools.partial(routine_for, _two_trump, DEFEND, "")}
        bids = dataclasses.replace(named_bidder("solved:stick"), claims=own)
        for rival, deals in (("basic", 500_000), ("sampler", 5000)):
            lead = match(
                "learned", rival, bidder=bids, deals=deals, rules=words, seed=SEED, progress=False
            )
            print(f"{words}: learned over {rival} {lead.points:+.3f}", flush=True)


def speed() -> None:
    def job(hands: int, rules: str, **seated: Any) -> Callable[[], float]:
        return lambda: (
            simulate(hands, rules=rules, seed=1, threads=1, progress=False, **seated).hands
        )

    for name, hands, seated in (
        ("points+basic", 5_000_000, {"bidder": "points", "player": "basic"}),
        ("solved+learned", 1_000_000, {}),
    ):
        jobs = {
            f"{name}, plain": job(hands, "stick", **seated),
            f"{name}, every rule": job(hands, EVERY_RULE, **seated),
        }
        jobs |= {f"{name}, {words}": job(hands, f"stick,{words}", **seated) for words in CARD_RULES}
        plain, *others = jobs
        report(speeds(jobs), "hands/s", *((other, plain) for other in others))


SECTIONS = {
    section.__name__: section
    for section in (reply, claims, lone, speed, card_reply, card_play, card_people)
}

if __name__ == "__main__":
    for wanted in sys.argv[1:] or SECTIONS:
        print(f"\n{wanted}", flush=True)
        SECTIONS[wanted]()

import itertools
import json
import random
import re
from pathlib import Path

import numpy as np
import pytest

from sim import EuchreError, Game, Rules, advise, review
from sim.display.words import chances_told
from sim.model.parse.position import read_position
from sim.model.parse.rules import read_rules
from sim.policies.table import Table
from sim.questions.advise.packing import pack_after, played_on
from sim.questions.advise.reading import layouts_for
from sim.questions.advise.reasons.events import OUTCOMES
from sim.questions.advise.reasons.idea import KINDS
from sim.questions.advise.reasons.playouts import Playouts
from sim.questions.advise.reasons.reason import Contest, Reason, reason_for
from sim.questions.advise.verdict import hidden_fact
from sim.questions.advise.why import Why
from sim.results.estimate import normal
from tests.policies.test_score import SUITS, in_suits

PICKED_UP, NAMES = "pass pass pass order", ["clubs", "spades", "hearts", "diamonds"]
CASES = {
    "enough-tricks": (
        {"hand": "Jh Kh Qh Ks 9c", "up": "9h", "seat": 2, "against": "pass"},
        "h",
        "three trump with the right bower; ordering also gives partner a trump",
    ),
    "better-suit": (
        {"hand": "Jd Ad Kd Qc 9s", "up": "Th", "seat": 1, "against": "h"},
        "pass",
        "only one trump, and if it is turned down you have three diamonds",
    ),
    "void": (
        {"hand": "Jh Ah 9c Tc Ks", "up": "Qh", "seat": 4, "bids": PICKED_UP, "against": "9c"},
        "Ks",
        "void in spades, so you can trump them",
    ),
    "keep-trump": (
        {"hand": "Jc Js Ac Kc Td", "up": "9c", "seat": 4, "bids": f"{PICKED_UP} alone"}
        | {"against": "Js"},
        "Td",
        "That jack is the left bower, the second best trump; keep five trump",
    ),
    "play-high": (
        {"hand": "Jh Jd Ah Kh Th", "up": "9h", "seat": 2, "bids": "pass order alone"}
        | {"played": "Ac", "against": "Th"},
        "Kh",
        "Trump high: the queen could overtrump the ten",
    ),
    "partners-trick": (
        {"hand": "Qh Kd Qd Ts 9s", "up": "Th", "seat": 4, "bids": "order", "discard": "9s"}
        | {"played": "9c Ac Tc", "against": "Qh"},
        "Ts",
        "Partner's ace has the trick; save your trump",
    ),
}
CALL = CASES["enough-tricks"][0]


def named_in(words, suits):
    moved = {
        name: next(n for n in NAMES if n[0] == suit)
        for name, suit in zip(NAMES, suits, strict=True)
    }
    return re.sub("|".join(NAMES), lambda name: moved[name[0]], words)


@pytest.mark.parametrize("suits", SUITS)
@pytest.mark.parametrize("kind", CASES)
def test_the_reason_is_the_one_that_a_player_gives(kind, suits):
    position, best, words = CASES[kind]
    position = {key: in_suits(value, suits) for key, value in position.items()}
    advice = advise(**position, deals=4000, seed=SUITS.index(suits))
    reason = advice.reason
    assert (advice.best.option, reason.kind) == (in_suits(best, suits), kind)
    assert reason.against == position["against"]
    assert named_in(words, suits) in reason.text
    assert reason.effect.best.mean != reason.effect.against.mean


def test_an_effect_is_what_really_happens():
    advice = advise(**CASES["enough-tricks"][0], deals=20_000, seed=1)
    effect, fates = advice.reason.effect, {each.option: each.fates for each in advice.options}
    assert effect.what == "your side scores"
    for chance, option in ((effect.best, "h"), (effect.against, "pass")):
        scores = sum(fates[option][fate] for fate in ("we_made", "we_march", "they_euchred"))
        assert chance.mean == pytest.approx(scores, abs=4 * chance.stderr)


def test_an_idea_that_the_figures_do_not_bear_out_is_not_said():
    position = read_position(Rules(), hand="Jh Ah 9c Tc Ks", up="Qh", seat=4, bids=PICKED_UP)
    moves = [next(move for move in position.moves() if str(move) == card) for card in ("Ks", "9c")]
    layouts = layouts_for(position, Table.read().lineup(Rules(), 4))
    drawn, after = layouts.draw(1, 0, 3000), pack_after(position, moves)
    played = played_on(after, drawn, np.arange(3000), layouts.lineup, 1)
    plays, contest = [Playouts(position, each) for each in played], Contest(position, *moves)
    leads = plays[0].tricks - plays[1].tricks
    assert reason_for(contest, plays, leads, leads.mean()).kind == "void"
    assert reason_for(contest, plays[::-1], -leads, leads.mean()).kind != "void"
    plain = reason_for(contest, plays, 0 * leads, leads.mean())
    assert plain.kind == "other"

    # Nor do the figures of a plain reason point the wrong way, whatever the last third shows.
    crossed = [
        Playouts(position, one._make(map(np.where, [np.arange(3000) < 2000] * len(one), one, two)))
        for one, two in (played, played[::-1])
    ]
    told = reason_for(contest, crossed, 0 * leads, leads.mean()).effect
    wanted = next(event.wanted for event in OUTCOMES if event.what == told.what)
    assert (told.best.mean > told.against.mean) == wanted


def test_a_toss_up_gets_no_invented_reason():
    advice = advise("Jh Jd Ah 9c 9s", "Kh", 4, bids=PICKED_UP, deals=2000, seed=1)
    assert (advice.reason.kind, advice.reason.effect) == ("toss-up", None)
    assert re.search(r"(A toss-up|Nothing to choose): discard 9. or 9.\.", str(advice))


def test_the_verdict_comes_first_then_the_reason_then_the_figures(command):
    words = ["advise", CALL["hand"], "--up", "9h", "--seat", 2, "-n", 3000, "--seed", 1]
    _, verdict, reason, *figures = command(*words, "--against", "alone").stdout.splitlines()
    told = json.loads(command(*words, "--against", "alone", "--json").stdout)["reason"]
    assert verdict.startswith("Order it up: far better than ordering it up alone.")
    assert (reason, told["against"], told["kind"]) == (told["text"], "h alone", "with-partner")
    assert not re.search(r"\d", verdict)
    assert not re.search(r"\.\d{3}", "".join(figures))
    assert '--against "h alone"' in command(*words, "--against", "alone", "--markdown").stdout


def test_the_best_move_is_set_against_the_next_and_why_stays_with_that():
    plain, *named = (
        advise(**CALL | {"against": move}, deals=3000, seed=1) for move in (None, "h", "pass")
    )
    assert plain.reason == named[0].reason != named[1].reason
    assert plain.why == named[0].why == named[1].why


@pytest.mark.parametrize("move", ["spades", "Jh", "2", " "])
def test_only_a_legal_move_can_be_set_against(move):
    with pytest.raises(EuchreError):
        advise(**CALL | {"against": move}, deals=100)


def test_the_best_swap_is_set_against_keeping_the_hand():
    advice = advise("9c Tc 9d Td 9s", "Jh", 2, rules="go-under", deals=3000, seed=1)
    assert (advice.reason.against, advice.reason.kind) == ("pass", "fresh-cards")
    assert "better than keeping the hand" in str(advice)


def test_no_margin_is_shown_as_nothing():
    position = CASES["keep-trump"][0]
    for advice in (advise(**position, deals=500), advise(**position, score="8-8", deals=500)):
        assert not re.search(r"± ?0\.0+\b", str(advice) + advice._repr_html_())
    assert f"{advice.best.points:.2f}" == "4.00"


def test_a_card_is_shown_only_where_the_moves_have_told_of_it():
    position = {"hand": "Ac Kc 9s Qd Th", "up": "9h", "seat": 1, "bids": "pass order"}
    advice = advise(**position, deals=3000, seed=1)
    shown = " ".join(line for line in str(advice).splitlines() if "Who holds" in line).split()
    assert {"Jh", "9h"} <= {*shown}
    assert "Ts" in advice.holdings.keys() - {*shown}


@pytest.mark.parametrize(
    ("played", "kind", "otherwise", "shown"),
    [
        (None, "cash", -0.3, True),
        (None, "cash", 0.1, False),
        (None, "partners-void", -0.3, False),
        ("Ah 9h Th 9d Qc", "duck", -0.3, False),
        ("Ah 9h Th 9d Qc", "other", -0.3, True),
    ],
)
def test_one_hidden_fact_follows_where_it_adds_something(played, kind, otherwise, shown):
    position = read_position(
        Rules(), hand="Ac Kc 9s Qd Ah", up="9d", seat=1, bids="pass order", played=played
    )
    gain, loss = normal(0.5, 0.01, 999), normal(otherwise, 0.01, 999)
    why = [Why(f"partner has no {suit}", 0.6, gain, loss) for suit in ("club", "spade")]
    told = ["It pays when partner has no club, which is so 6 times in 10."]
    assert hidden_fact(why, Reason("", kind, "9s"), position) == told * shown


def test_a_review_gives_the_reason_against_the_move_that_was_made():
    found = review(
        hand="Jc Js Ac Kc Td", up="9c", seat=4, bids=f"{PICKED_UP} alone", discard="Js", seed=1
    )
    (discard,) = (
        d for d in found.to_dict()["games"][0]["deals"][0]["decisions"] if d["move"] == "Js"
    )
    assert (discard["reason"]["kind"], discard["reason"]["against"]) == ("keep-trump", "Js")
    blunder = "Discarding Js was a blunder: better to discard Td. That jack is the left bower"
    assert blunder in " ".join(str(found).splitlines()[2].split())
    assert "keep-trump" in [*found.frame.reason_kind]


@pytest.mark.parametrize(
    ("more", "less", "told"),
    [
        (0.9, 0.62, ("9 times in 10", "6 in 10")),
        (0.46, 0.44, ("46 times in 100", "44 in 100")),
        (1, 0.1, ("every time", "1 time in 10")),
        (0.98, 0, ("nearly always", "never")),
    ],
)
def test_chances_are_said_as_people_say_them(more, less, told):
    assert chances_told(more, less) == told


def random_positions(count):
    luck = random.Random(1)
    rules = [
        "stick",
        "redeal",
        "go-under,defend-alone=any,misdeal=farmer",
        "canadian,loner-lead=loner",
        "joker,partners-best",
        "stick,no-trump,partners-best=blind",
    ]
    for number in range(count):
        game = Game(house := rules[number % len(rules)], number)
        for _ in range(40):
            keywords = {k: v for k, v in game.position.items() if k != "rules"}
            keywords["score"] = luck.choice([None, "9-8", "6-8"])
            yield read_position(read_rules(house), **keywords)
            game.play(
                "pass" if "pass" in game.legal and luck.random() < 0.6 else luck.choice(game.legal)
            )


@pytest.mark.slow
def test_every_idea_is_one_plain_sentence_for_any_two_moves():
    met = set()
    for position in random_positions(120):
        for best, other in itertools.permutations(position.moves(), 2):
            for kind, words, events in Contest(position, best, other, True).ideas():
                assert events
                assert re.fullmatch(r"[A-Z][a-z\d ,;:'-]+\.", words), words
                assert not re.search(r"the (right|left)\b(?! bower)|  | [,;.]", words), words
                met.add(kind)
    assert met == KINDS.keys() - {"toss-up", "other"}


def test_the_manual_lists_every_kind():
    manual = (Path(__file__).parents[3] / "docs" / "players" / "reasons.md").read_text("utf-8")
    assert (
        dict(
            re.findall(
                r"^\| `([a-z-]+)` \| ([a-z].*) \|$", manual.partition("## The kinds")[2], re.M
            )
        )
        == KINDS
    )

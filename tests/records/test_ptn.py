"""Trickster's hands, as a writer of our own sets them down from simulated rows."""

import json
import random

import pytest

from sim import EuchreError, advise, fit, review, simulate
from sim.model.parse.cards import read_cards
from sim.model.parse.rules import read_rules
from sim.records.reading import read_records
from tests import referee
from tests.records.test_egn import SHARED

TWO_HANDS = SHARED.parent / "cases" / "two-hands.ptn"
OPTIONS = {
    "stickTheDealer": "stick",
    "goUnder": "go-under",
    "callForBest": "partners-best=blind",
    "allowNotrump": "no-trump",
    "aloneTake5": "lone-must-march",
}
SYMBOLS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣", "n": "NT"}
SEATED = {"West": "Ann (1234)", "North": "Bo (Auto)", "East": "Cy (56 Res)", "South": "Di (Auto)"}


def spelt(cards):
    return "".join((card[1] + card[0]).upper() for card in cards)


def written(row, rules, options, dealer, draw, scores=None):
    def letter(seat):
        return "NESW"[(dealer + seat) % 4]

    def around(seat):
        return [(seat + step - 1) % 4 + 1 for step in range(4)]

    hands = {seat: getattr(row, f"seat{seat}").split() for seat in (1, 2, 3, 4)}
    hidden = sorted({*referee.PACK} - {row.upcard, *(c for h in hands.values() for c in h)})
    dotted = {
        s: ".".join("".join(c[0] for c in h if c[1] == x) for x in "shdc") for s, h in hands.items()
    }
    first, lines = draw.randint(1, 4), ["% PTN ----------"]
    tags = {"GameOptionsJson": json.dumps(options).replace('"', draw.choice(['"', '\\"']))}
    tags |= SEATED | {"Dealer": letter(4), "Undealt": spelt([row.upcard, *hidden])}
    tags |= {"Deal": f"{letter(first)}:" + " ".join(dotted[seat] for seat in around(first))}
    tags |= {"GameScores": "N:{0} {1} {0} {1}".format(*scores)} if scores else {}
    calls, maker = ["Pass"] * 8, referee.seat_in(row, "maker")
    if maker:
        call = SYMBOLS[row.trump] + " alone" * bool(row.alone)
        tags |= {"Declarer": letter(maker), "Contract": call}
        calls = [*calls[: 4 * row.round + maker - 5], call.replace(" ", "")]
        calls += ["-"] * (-len(calls) % 4)
    lines += [f'[{name} "{value}"]' for name, value in (tags | {"Auction": letter(1)}).items()]
    lines += [" ".join(calls[:4]), " ".join(calls[4:])]
    changes = []
    if under := referee.seat_in(row, "went_under"):
        changes += [("Added", [under], hidden), ("Removed", [under], row.swapped.split())]
    if isinstance(row.discard, str):
        changes += [("Added", [4], [row.upcard]), ("Removed", [4], [row.discard])]
    if isinstance(getattr(row, "given", None), str):
        pair = [maker, referee.sitter_of(maker, True)]
        changes += [("Passed", pair, [row.returned]), ("Passed", pair[::-1], [row.given])]
    lines += [
        f'[Cards{how} "{":".join(map(letter, who))}:{spelt(what)}"]' for how, who, what in changes
    ]
    if maker:
        moves, size = referee.replay(row, rules), 4 - bool(row.alone)
        lines.append(f'[Play "{letter(first)}"]')
        for start in range(0, len(moves), size):
            trick = {move.seat: spelt([move.card]) for move in moves[start : start + size]}
            lines.append(" ".join(trick.get(seat, "-") for seat in around(first)))
    return "\n".join(lines)


def read(text, tmp_path):
    (path := tmp_path / "hands.ptn").write_text(text, "utf-8")
    return read_records(path)


def test_simulated_hands_replay_to_the_same_tricks(tmp_path):
    draw = random.Random(1)
    for seed in range(20):
        options = {name: True for name in OPTIONS if draw.random() < 0.5}
        rules = read_rules(",".join(OPTIONS[name] for name in options))
        run = simulate(50, rules=rules, bidder="random,cautious", player="random", seed=seed)
        rows, dealers = [*run.rows().itertuples()], [draw.randrange(4) for _ in range(50)]
        hands = (written(r, rules, options, d, draw) for r, d in zip(rows, dealers, strict=True))
        _, (record,), errors = read("\n```\nAnd this one:\n\n```\n".join(hands), tmp_path)
        assert (errors, record.game.rules, record.game.has_end) == ([], rules, False)
        for row, dealer, deal in zip(rows, dealers, record.game.deals, strict=True):
            assert deal.dealer == dealer
            assert deal.points[dealer % 2] - deal.points[1 - dealer % 2] == row.dealer_points
            if maker := referee.seat_in(row, "maker"):
                assert " ".join(map(str, deal.story.played)) == row.plays
                assert sum((seat - maker) % 2 == 0 for seat in deal.takers) == row.tricks


@pytest.fixture(scope="module")
def games():
    """Two, with the score after each hand."""
    run, hands = simulate(games=2, table="club", rules="stick", seed=1), []
    for row in run.rows().itertuples():
        scores = [row.team1_score, row.team2_score]
        scores[(row.dealer + (row.dealer_points > 0)) % 2] += abs(row.dealer_points)
        options = {"stickTheDealer": True}
        hands.append(written(row, run.rules, options, row.dealer - 1, random.Random(1), scores))
    return hands


def test_hands_that_follow_on_are_one_game_and_a_gap_starts_another(games, tmp_path):
    records = read("\n".join(games), tmp_path).records
    assert [(r.game.start, max(r.game.final_score) >= 10) for r in records] == [((0, 0), True)] * 2
    assert (records[0].game.names, records[0].game.bots) == (("Bo", "Cy", "Di", "Ann"), {0, 2})
    first, rest, _ = read("\n".join(games[:2] + games[3:]), tmp_path).records
    assert (first.game.length, rest.game.start) == (None, records[0].game.scores[3])


def test_a_bots_moves_are_not_fitted(games, tmp_path):
    read("\n".join(games), tmp_path)
    two = fit(tmp_path, each=True, seed=1)
    read("\n".join(games).replace("(Auto)", "(7)"), tmp_path)
    assert [person.name for person in two.people] == ["Ann", "Cy"]
    assert 0.4 < two.decisions / fit(tmp_path, seed=1).decisions < 0.6


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\n\n> ").encode(),
        lambda text: text.lower().replace("ann", "Ann").encode(),
        lambda text: text.replace("% PTN", "").replace(" ", "\u00a0").encode(),
        lambda text: text.replace("♥", "♥\ufe0f").replace('"]', "”]").encode(),
    ],
)
def test_a_hand_reads_the_same_however_it_was_saved(games, saved, tmp_path):
    (tmp_path / "pasted.txt").write_bytes(saved(text := "\n".join(games[:4])))
    found = (read_records(tmp_path / "pasted.txt"), read(text, tmp_path))
    one, other = (
        (errors, record.game.deals, record.game.names[3]) for _, (record,), errors in found
    )
    assert one == other


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("stickTheDealer", "withJoker", "option withJoker"),
        ("stickTheDealer", "variation", "bid euchre"),
        ('[Dealer "W"]', '[Dealer "N"]', "Auction does not start"),
        ("[Undealt", "[Other", "no Undealt tag"),
        ("[Play", "[Ply", "no Play tag"),
        ('[GameScores "N:', '[GameScores "N:9', "GameScores"),
        ("[West", '[GameCode "Spades"]\n[West', "not of euchre"),
    ],
)
def test_a_hand_that_cannot_be_is_refused_and_the_rest_are_read(games, old, new, cause, tmp_path):
    _, records, (error,) = read("\n".join([games[0].replace(old, new), games[1]]), tmp_path)
    assert cause in error and "hand 1 (line 1)" in error and len(records) == 1


def test_a_lost_trick_is_not_read_as_a_hand_that_stops(games, tmp_path):
    lines = games[0].split("\n")
    lines[-2] = lines[-2][:-1]
    assert "Cannot read" in read("\n".join(lines), tmp_path).errors[0]


@pytest.mark.skipif(not TWO_HANDS.exists(), reason="the shared cases are absent")
def test_a_hand_that_stops_can_be_asked_about():
    whole, stopped = review(TWO_HANDS, replay_only=True).to_dict()["games"]
    (deal,) = whole["deals"]
    assert (deal["maker"], deal["trump"], deal["tricks"], deal["score"]) == (3, "h", 3, [2, 4])
    assert "ask" not in whole and stopped["ask"]["played"] == "Js Ks Ts 9s Ah Qh"
    assert advise(**stopped["ask"], rules="stick", deals=50).best.option == "Th"


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("AT..A9.Q", "As Ts Ad 9d Qc"),
        ("a10.-.k.9", "As Ts Kd 9c"),
        ("…AK", "Ac Kc"),
        ("Jh.Jd.Ah.9c", "Jh Jd Ah 9c"),
    ],
)
def test_a_hand_may_be_typed_with_dots(typed, cards):
    assert read_cards(typed) == read_cards(cards)


def test_too_few_dots_are_refused():
    with pytest.raises(EuchreError):
        read_cards("AT.A9.Q")

import copy
import functools
import itertools
import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sim import EuchreError, review, simulate
from sim.records.egn.writing import game_data, write_document
from sim.records.reading import read_records
from sim.records.replay import story_in
from tests.games import played_game

SHARED = Path(__file__).parents[3] / "shared" / "records"
needs_shared = pytest.mark.skipif(not SHARED.exists(), reason="the real records are not here")
# North deals and South orders hearts; North discards 9d, and the makers take four tricks.
TRICKS = ["Tc 9c Ac Jc", "Td Ts Ad Qh", "Jh Th 9h Js", "Ks Qs Ah 9s", "Qc Qd Kh Kc"]
HANDS = ["Ah Ts 9d Qc Jc", "Tc Ad Qd Js 9s", "Jh Kh Qh Ks 9c", "Ac Kc Td Th Qs"]


def record(tricks=TRICKS, hands=None, ruleset=None, **bidding):
    state = {"dealer": 0, "upCard": "9h"}
    state |= {"playerCards": [hand.split() for hand in hands]} if hands else {}
    phases = [
        {"phaseNumber": 0, "type": "EUCHRE_BIDDING", "calls": ["Pass", "Order"], "discard": "9d"}
        | bidding,
        {"phaseNumber": 1, "type": "TRICK_PLAY", "tricks": [trick.split() for trick in tricks]},
    ]
    return {
        "fileType": "Euchre Game Notation",
        "version": "1.4",
        "metadata": {"players": ["N", "E", "S", "W"], "initialScore": [0, 0], "ruleset": ruleset},
        "deals": [{"dealNumber": 0, "initialState": state, "phases": phases}],
    }


def changed(old, new):
    return [trick.replace(old, new) for trick in TRICKS]


@pytest.fixture
def read(tmp_path):
    def reading(data):
        raw = data if isinstance(data, bytes) else json.dumps(data).encode()
        (tmp_path / "game.egn").write_bytes(raw)
        return read_records(tmp_path / "game.egn")

    return reading


@needs_shared
@pytest.mark.parametrize(
    ("name", "score", "deals"),
    [
        ("comeback", (11, 9), 9),
        ("with-variations", (10, 7), 11),
        ("left-of-loner", (8, 10), 13),
        ("scenario", (0, 1), 1),
        ("version-1.6", (11, 9), 9),
        ("version-1.0", (10, 3), 11),
    ],
)
def test_real_games_have_their_known_results(name, score, deals, command):
    run = command("review", SHARED / f"{name}.egn", "--replay-only", "--json")
    (game,) = json.loads(run.stdout)["games"]
    assert (run.exit_code, game["warnings"]) == (0, [])
    assert (tuple(game["final_score"]), len(game["deals"])) == (score, deals)
    assert "decisions" not in game["deals"][0]


@needs_shared
def test_a_real_revoke_is_named_and_the_other_files_are_still_read(command):
    files = SHARED / "revoke.egn", SHARED / "deals-after-the-end.egn"
    run = command("review", *files, "--replay-only", "--json")
    assert run.exit_code == 2
    assert (
        "revoke.egn, deal 1 (dealNumber 0): Trick 1: South played Qd, which does not" in run.stderr
    )
    assert "the game ended on deal 9 (dealNumber 8) at 6-10" in run.stderr
    assert [game["final_score"] for game in json.loads(run.stdout)["games"]] == [[6, 10]]


HOUSE_RULES = [
    ",".join(filter(None, words))
    for words in itertools.product(
        ("stick", "redeal"), ("", "canadian"), ("", "lone-euchre=4"), ("", "loner-lead=loner")
    )
]


@pytest.mark.parametrize(
    ("seed", "rules"), [*enumerate([*HOUSE_RULES, "target=3", "redeal-by=same"])]
)
def test_a_game_that_we_write_reads_back_the_same(seed, rules, tmp_path):
    bidder = "never,never,never,cautious" if "same" in rules else "random,never,random,cautious"
    game = played_game(rules, seed, bidder)
    write_document(game_data(game), tmp_path / "game.egn")
    (found,) = read_records(tmp_path / "game.egn").records
    assert (found.game, found.warnings) == (game, [])
    # The computer's moves are the engine's: it is game 0 of a run with that seed.
    run = simulate(games=1, rules=rules, bidder=bidder, player="random", seed=seed)
    stories = [story_in(row, run.rules) for row in run.rows().itertuples()]
    assert stories == [deal.story for deal in game.deals]


def test_hands_are_rebuilt_from_the_play(read):
    rebuilt, listed = (read(record(hands=hands)).records[0].game for hands in (None, HANDS))
    assert rebuilt == listed
    assert rebuilt.final_score == (1, 0)


def test_a_discard_that_is_not_given_hides_only_the_dealers_hand(read):
    story = read(record(discard=None)).records[0].game.deals[0].story
    assert [bool(hand) for hand in story.hands] == [True, True, True, False]
    listed = read(record(discard=None, hands=HANDS)).records[0].game.deals[0].story
    assert str(listed.discard) == "9d"


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace('"Th"', '"10h"').replace('"9c"', '"Nc"').encode(),
        lambda text: text.replace('"Jh"', '"R"').replace('"Ks"', '"k♠"').encode(),
        lambda text: text.replace('"dealer": 0', '"dealer": 0.0').replace("Pass", "PASS").encode(),
        lambda text: text.replace('"Qh"', '"Qt"').replace('"Ad"', '"An"').encode(),
    ],
)
def test_ordinary_variants_read_the_same(rewrite, read):
    assert (
        read(rewrite(json.dumps(record(), indent=1))).records[0].game
        == read(record()).records[0].game
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (record(changed("9c", "9d")), "Trick 1: S played 9d, which was discarded"),
        (record(changed("Kc", "Ac")), "Trick 5: W played Ac, which went in trick 1"),
        (record(changed("Qd", "Kd"), HANDS), "E played Kd, which is not among the cards"),
        (record(["Tc Ks Ac Jc"], HANDS), "Trick 1: S played Ks, which does not follow suit"),
        (record(["Tc 9c Ac", *TRICKS[1:]]), "Trick 1 is"),
        (record([*TRICKS, "Kd Jd As 9d"]), "Trick 6 is"),
        (record(changed("Tc", "8c")), "Trick 1: 8c is not in the 24-card deck"),
        (record(changed("Tc", "B")), "joker"),
        (record(calls=["Pass", "s"]), "Bid 2"),
        (record(calls=["Order", "Pass"]), "Bid 2"),
        (record(calls=["Pass"] * 8, tricks=[]), "Bid 8"),
        (record(calls=["Pass", "Pass"]), "nobody called"),
        (record(ruleset={"canadian": True}), "Canadian"),
        (record(isAlone=True), "3 cards against a loner"),
        (record(aloneDefender=1), "a list of 3 cards"),
    ],
)
def test_a_record_that_breaks_the_rules_names_the_file_the_deal_and_the_move(data, cause, read):
    (error,) = read(data).errors
    assert "game.egn, deal 1 (dealNumber 0): " in error
    assert cause in error


LACKING = "fast_break four_trick_tokens"


@pytest.mark.parametrize(
    ("rule", "value"),
    [
        *((rule, True) for rule in LACKING.split()),
        ("min_rank", 7),
        ("num_players", 3),
        ("loner_euchred_score", 5),
    ],
)
def test_a_rule_that_we_lack_is_refused_by_name(rule, value, read):
    assert f"the rule {rule}" in read(record(ruleset={rule: value})).errors[0]
    assert not read(record(ruleset={"joker": False, "min_rank": 9})).errors


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (
            json.dumps(record()).partition('"Ad"')[0],
            "cut short in deal 1 (dealNumber 0), after card 6",
        ),
        (json.dumps(record() | {"deals": ["CgQIABAB"]}), "packed form"),
        (json.dumps(record() | {"deals": [{}] * 3000}), "2,000 deals at most"),
        (json.dumps(record() | {"version": "2.0"}), "upgrade"),
        ('{"a":' + "[" * 1_000_000, "levels deep"),
        ("{" + " " * 9_000_000 + "}", "over 8 MB"),
        ('{"a": "' + '\\"' * 1_000_000, "cut short"),
        ('{"a": ' + "9" * 9000 + "}", "digits"),
        (json.dumps(record())[:-1] + ",}", "Line 1 is not JSON"),
        ("", "not an EGN record"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_a_record_is_refused(raw, cause, read):
    (error,) = read(raw.encode()).errors
    assert "game.egn" in error
    assert cause in error


@pytest.mark.parametrize(
    ("tricks", "score", "warning"),
    [
        (TRICKS[:4], (1, 0), None),
        (TRICKS[:2], (0, 0), "scores nothing"),
        (changed("9s", "Xs"), (1, 0), None),
        (changed("Ts", "Xx"), (1, 0), "could have taken trick 2"),
        (changed("Td", "Xx"), (0, 0), "suit led to trick 2 is not known"),
    ],
)
def test_a_deal_may_stop_early_or_have_unknown_cards(tricks, score, warning, read):
    (found,) = read(record(tricks)).records
    assert found.game.final_score == score
    assert warning in found.warnings[0] if warning else not found.warnings


def test_a_match_holds_games_that_are_read_or_refused_one_by_one(tmp_path):
    games = [record(), record(calls=["s"]), record(ruleset={"num_deals": 1})]
    match = {
        "fileType": "Euchre Match Notation",
        "metadata": {"players": [{"id": f"p{n}", "name": f"Player {n}"} for n in range(4)]},
        "games": [{"players": ["p3", "p2", "p1", "p0"], "gameData": game} for game in games],
    }
    (tmp_path / "night.emn").write_text(json.dumps(match))
    result = review(tmp_path / "night.emn", replay_only=True)
    assert [game.players[0] for game in result.games] == ["Player 3"] * 2
    assert "night.emn, game 2, deal 1" in result.errors[0]
    assert "won: 1-0 after 1 deal" in str(result)


@functools.cache
def valid_records():
    match = {"fileType": "Euchre Match Notation", "games": [{"gameData": record(hands=HANDS)}]}
    return [record(), match, game_data(played_game("target=3,loner-lead=loner", 1))]


def places(node):
    for key in (
        range(len(node)) if isinstance(node, list) else node if isinstance(node, dict) else ()
    ):
        yield node, key
        yield from places(node[key])


CARDS = ["Jh", "9d", "Xx", "Xh", "Ax", "Xt", "R", "L", "x"]
WORDS = st.sampled_from([*CARDS, "Pass", "Order", "s", "n", "TRICK_PLAY", "\ud800", "\x1b[0m"])
JUNK = st.recursive(
    WORDS | st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=6,
)


@pytest.mark.slow
@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_a_mutated_record_gives_a_game_or_our_own_error(data, tmp_path):
    document = copy.deepcopy(data.draw(st.sampled_from(valid_records())))
    for _ in range(data.draw(st.integers(1, 3))):
        spots = list(places(document)) or [({0: 0}, 0)]
        holder, key = spots[data.draw(st.integers(0, len(spots) - 1))]
        if data.draw(st.integers(0, 4)):
            holder[key] = data.draw(WORDS | JUNK)
        else:
            del holder[key]
    text = json.dumps(document)
    (tmp_path / "game.egn").write_text(
        text[: data.draw(st.just(None) | st.just(None) | st.integers(0, len(text)))]
    )
    try:
        quick = {"deals": 2, "bidder": "points", "player": "basic", "seed": 1}
        result = review(tmp_path / "game.egn", replay_only=len(text) % 8 > 0, **quick)
    except EuchreError as error:
        assert "game.egn" in str(error)
    else:
        assert json.dumps(result.to_dict(), allow_nan=False)
        assert "\x1b" not in str(result)

import functools
import zipfile

import numpy as np
import pytest

from sim import Rules, match, simulate
from sim.compiling.vectors import ROW_WIDTH
from sim.engine.game import play
from sim.engine.game.order import PLAY
from sim.policies.lineup import Lineup
from sim.policies.play.learned import choices, features
from sim.policies.play.learned.weights import WEIGHTS, read_weights
from sim.policies.policy import PRESETS
from sim.policies.stored.archive import write_archive
from tests import lanes, referee

SHIPPED = PRESETS / "learned.npz"


@pytest.mark.parametrize("bidder", ["points", "guide", "bold", "random"])
def test_learned_beats_basic_whoever_bids(bidder):
    lead = match(
        f"{bidder}+learned", f"{bidder}+basic", deals=200_000, rules="stick", seed=77
    ).points
    assert lead.low > (0.05 if bidder == "points" else 0)


def test_open_beats_learned_and_says_that_it_is_a_bound():
    result = match("points+open", "points+learned", deals=3000, seed=77)
    assert result.points.low > 0.1
    assert "bound" in str(result)
    assert "bound" in str(simulate(10, player="open"))


@pytest.mark.slow
def test_the_sampler_beats_basic():
    assert (
        match("points+sampler", "points+basic", deals=20_000, rules="stick", seed=77).points.low > 0
    )


def test_the_sampler_plays_legally_and_repeats_on_any_threads():
    settings = {
        "bidder": "random,points",
        "player": "sampler:4,learned",
        "rules": "loner-lead=loner",
        "seed": 1,
    }
    one, five = (simulate(150, threads=threads, **settings) for threads in (1, 5))
    assert one.to_dict() == five.to_dict()
    for row in referee.played_rows(one):
        referee.replay(row, Rules(loner_lead="loner"))


def test_learned_plays_the_card_that_plain_arithmetic_scores_highest():
    networks = read_weights(SHIPPED).rows.astype(int).reshape(features.NETWORKS, -1, ROW_WIDTH)
    checked = 0
    with Lineup.read("stick", "bold", "learned").block(1) as block:
        lanes.deal_block(block)
        lanes.bid(block)
        lanes.discard(block)
        for step in range(16):
            play.prompt(block, step)
            play.choose(block, PLAY)
            for j, i in enumerate(block.workspace[choices.LANE, : block.choosers[0]]):
                rows = networks[block.notes[features.NETWORK, j]]
                noted = rows[block.notes[:, j].astype(int) * features.NOTE_STEP // ROW_WIDTH]
                cards = [1 << n for n in range(31) if block.workspace[choices.CHOICES, i] >> n & 1]
                own = noted[features.CARDS :].reshape(-1, features.CARD_FEATURES, ROW_WIDTH)
                hidden = [
                    functools.reduce(
                        lambda total, row: (total + row).clip(-128, 127),
                        [*noted[features.SITUATION : features.CARDS], *rest],
                    )
                    for rest in own[: len(cards)]
                ]
                assert block.card[i] == cards[(np.maximum(hidden, 0) @ rows[0]).argmax()]
                checked += 1
            play.lay_card(block, step)
    assert checked > 800


def test_the_shipped_weights_are_small_and_say_how_they_were_made():
    assert SHIPPED.stat().st_size < 2_000_000
    assert read_weights(SHIPPED).settings.keys() >= {"command", "seed", "deals", "bidders"}


def flipped(path):
    content = bytearray(SHIPPED.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


def pickled(path):
    write_archive(path, WEIGHTS, {"rows": np.array([print], object)}, {})


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(SHIPPED.read_bytes()[:9999]), "damaged"),
        (lambda path: path.write_text("hello"), "damaged"),
        (lambda path: zipfile.ZipFile(path, "w").close(), "damaged"),
        (flipped, "damaged"),
        (pickled, "damaged"),
        (lambda path: write_archive(path, WEIGHTS, {"rows": np.zeros(9, np.int8)}, {}), "damaged"),
        (lambda path: write_archive(path, WEIGHTS._replace(format=99), {}, {}), "upgrade"),
        (lambda path: None, "No such file"),
    ],
)
def test_a_damaged_or_newer_weights_file_is_refused(tmp_path, spoil, message):
    spoil(tmp_path / "mine.npz")
    with pytest.raises(ValueError, match=f"mine.npz.*{message}"):
        simulate(10, player=tmp_path / "mine.npz")

"""OpenSpiel referees our hands, move by move."""

import pytest

from sim.engine.game import play
from sim.engine.game.block import LANES
from sim.engine.game.endings import points_for
from sim.engine.game.hands import play_block
from sim.engine.game.laws import ALONE
from sim.engine.game.order import NOBODY, STEPS
from sim.model.bids import legal_bids
from sim.model.cards import SUITS, cards_in
from sim.policies.lineup import Lineup
from tests import lanes

pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel has no wheel for this machine")

PASS, FIRST_SUIT, GO_ALONE, WITH_PARTNER = 24, 25, 29, 30
CARD = {r + s: 4 * "9TJQKA".index(r) + "cdhs".index(s) for r in "9TJQKA" for s in "cdhs"}


def call_of(suit):
    return PASS if suit is None else FIRST_SUIT + "cdhs".index(SUITS[suit])


def turns_and_choices(block):
    """Step through the hands just played, to read what the engine allowed at each card."""
    plays, steps = block.plays.copy(), []
    block.played[:] = block.tricks[:] = 0
    for step in range(STEPS):
        play.prompt(block, step)
        steps.append((block.seat.tolist(), block.legal.tolist(), plays[step].tolist()))
        block.card[:] = plays[step]
        play.lay_card(block, step)
    return steps


def replay(game, rules, block, i, steps):
    state, trump, call = game.new_initial_state(), int(block.trump[i]), int(block.call[i])
    (up,) = cards_in(int(block.up[i]))
    hands = [sorted(lanes.dealt_names(int(block.dealt[seat, i]))) for seat in range(4)]
    state.apply_action(3)
    for card in range(20):
        state.apply_action(CARD[hands[(3 + card) % 4][card // 4]])
    state.apply_action(CARD[str(up)])
    for turn in range(min(call + 1, NOBODY)):
        assert state.current_player() == turn % 4
        assert set(state.legal_actions()) == {call_of(b.suit) for b in legal_bids(turn, up, rules)}
        state.apply_action(call_of(trump if turn == call else None))
    if call != NOBODY:
        if call < 4:  # OpenSpiel wants a discard even from a dealer who sits out
            discard = lanes.NAMES.get((trump, int(block.discard[i])), hands[3][0])
            assert set(state.legal_actions()) == {CARD[card] for card in hands[3]}
            state.apply_action(CARD[discard])
        state.apply_action(GO_ALONE if block.bid[i] == ALONE else WITH_PARTNER)
        for seat in sorted([(call + 1) % 4, (call + 3) % 4]) * (rules.defend_alone == "any"):
            assert state.current_player() == seat  # it asks from the dealer's left
            state.apply_action(
                GO_ALONE if (lone := block.defender[i] == seat + 1) else WITH_PARTNER
            )
            if lone:
                break
        for seats, legal, cards in steps:
            if cards[i]:
                assert state.current_player() == seats[i]
                assert set(state.legal_actions()) == {CARD[c] for c in lanes.names(legal[i], trump)}
                state.apply_action(CARD[lanes.NAMES[trump, cards[i]]])
    assert state.is_terminal()
    assert state.returns()[3] == points_for(block, i, 3)


@pytest.mark.parametrize(
    ("rules", "bidder", "player"),
    [
        ("stick", "random", "random"),
        ("redeal", "cautious", "random"),
        ("stick", "guide", "basic"),
        ("redeal", None, None),
        ("stick,defend-alone=any", "random", "random"),
        ("redeal,defend-alone=any", "club", None),
    ],
)
def test_hands_replay_with_the_same_legal_moves_and_scores(rules, bidder, player):
    settings = {"stick_the_dealer": "stick" in rules, "allow_lone_defender": "any" in rules}
    game = pyspiel.load_game("euchre", settings)
    lineup, replayed = Lineup.read(rules, bidder, player), 0
    with lineup.block(7) as block:
        for first in range(0, 7000, LANES):
            lanes.deal_block(block, first)
            play_block(block)
            steps = turns_and_choices(block)
            for i in range(LANES):
                if block.discard[i] != block.upcard[i]:  # which OpenSpiel does not allow
                    replay(game, lineup.rules, block, i, steps)
                    replayed += 1
    assert replayed > 5000

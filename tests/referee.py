"""The game once more, in plain Python on strings, sharing no code with the package."""

from typing import NamedTuple

PACK = [rank + suit for suit in "cdhs" for rank in "9TJQKA"]
SAME_COLOUR = {"c": "s", "s": "c", "d": "h", "h": "d", "n": ""}
JOKER = "B"


def pack(rules):
    return PACK + [JOKER] * (rules.joker != "no")


def suit(card, trump):
    return trump if card in (JOKER, "J" + SAME_COLOUR[trump]) else card[1]


def power(card, trump, led):
    if card == JOKER:
        return 99
    if suit(card, trump) == trump:
        return 20 + (7 + (card[1] == trump) if card[0] == "J" else "9TJQKA".index(card[0]))
    return 10 + "9TJQKA".index(card[0]) if card[1] == led else 0


def legal(hand, trick, trump):
    following = [card for card in hand if trick and suit(card, trump) == suit(trick[0], trump)]
    return following or list(hand)


def taker(trick, trump):
    """The place in the trick of the card that takes it."""
    return max(range(len(trick)), key=lambda at: power(trick[at], trump, suit(trick[0], trump)))


def makers_score(tricks, alone, rules=None, lone_defence=False):
    if tricks == 5:
        return getattr(rules, "lone_march", 4) if alone else 2
    if tricks >= 3 and not (alone and getattr(rules, "lone_must_march", False)):
        return 1
    lost = [2]
    lost += [getattr(rules, "lone_euchre", 2)] if alone else []
    lost += [4] if lone_defence or tricks == 0 and getattr(rules, "super_euchre", False) else []
    return -max(lost)


def may_misdeal(hand, rule):
    others = [card[0] for card in hand if card[0] not in "9T"]
    return rule != "no" and (not others or rule == "ace-no-face" and others == ["A"])


def may_swap(hand, three, rule):
    ranks = {card[0] for card in three}
    return (
        len({*three} & {*hand}) == len(three) == 3
        and ranks <= {*"9T"}
        and {"no": False, "farmer": may_misdeal(hand, "farmer"), "same": len(ranks) == 1}.get(
            rule, True
        )
    )


def seat_in(row, column):
    return int(seat) if (seat := getattr(row, column, None)) in {1, 2, 3, 4} else None


def hands_bid_with(row, rules):
    """Check a row's opening, and give the hands after it."""
    hands = {seat: getattr(row, f"seat{seat}").split() for seat in (1, 2, 3, 4)}
    buried = {*pack(rules)} - {*" ".join(map(" ".join, hands.values())).split(), row.upcard}
    assert len(buried) == 3 + (rules.joker != "no")
    if seat := seat_in(row, "misdeal"):
        assert may_misdeal(hands[seat], rules.misdeal)
        assert (seat_in(row, "maker"), seat_in(row, "went_under")) == (None, None)
    elif seat := seat_in(row, "went_under"):
        assert may_swap(hands[seat], row.swapped.split(), rules.go_under)
        taken = {*row.taken.split()} if len(buried) > 3 else buried
        assert len(taken & buried) == 3
        hands[seat] = sorted({*hands[seat], *taken} - {*row.swapped.split()})
    if not seat_in(row, "maker"):
        assert row.dealer_points == 0
        must_be_played = rules.stick_the_dealer or (row.upcard, rules.joker) == (JOKER, "blind")
        assert seat_in(row, "misdeal") or not must_be_played
    return hands


def order_from(leader, *sitters):
    return [seat for step in range(4) if (seat := (leader + step - 1) % 4 + 1) not in sitters]


def sitter_of(maker, alone):
    return (maker + 1) % 4 + 1 if alone else None


def guide(hand, trump):
    """The beginner's rule: 0 to pass, 1 to call, 2 to go alone."""
    if {"J" + trump, "J" + SAME_COLOUR[trump]} <= set(hand) and {"A" + trump, "K" + trump} & set(
        hand
    ):
        return 2
    return int(sum(suit(card, trump) == trump for card in hand) >= 3)


class Move(NamedTuple):
    seat: int
    card: str
    legal: list
    trick: list  # the cards before it


def check_call(row, rules, hand):
    blind = row.upcard == JOKER and rules.joker == "blind"
    if blind:
        assert (row.round, row.maker) == (1, 4) and row.trump in "cdhs"
    else:
        offered = rules.joker[0] if row.upcard == JOKER else row.upcard[1]
        assert (row.trump == offered) == (row.round == 1)
    assert row.trump != "n" or rules.no_trump
    assert row.alone or not (rules.canadian_loner and (row.round, row.maker) == (1, 2))
    stuck = rules.stick_the_dealer and (row.round, row.maker) == (2, 4)
    if rules.must_hold_trump and not (stuck or blind or row.trump == "n"):
        assert row.trump in [card[1:] for card in hand]


def exchange(row, rules, hands):
    given, returned = (getattr(row, column, None) for column in ("given", "returned"))
    if not row.alone or rules.partners_best == "no":
        assert not (isinstance(given, str) or isinstance(returned, str))
        return
    hands[sitter_of(row.maker, True)].remove(given)
    assert returned != given or rules.partners_best == "after"
    hands[row.maker].append(given)
    hands[row.maker].remove(returned)


def replay(row, rules):
    """Check a played row against the rules, and return its moves."""
    hands, defender = hands_bid_with(row, rules), seat_in(row, "lone_defender")
    check_call(row, rules, hands[row.maker])
    if defender:
        assert (defender - row.maker) % 2
        assert rules.defend_alone == "any" or rules.defend_alone == "loner" and row.alone
    sitters = sitter_of(row.maker, row.alone), sitter_of(defender, defender)
    if row.round == 1 and 4 not in sitters:
        hands[4].append(row.upcard)
        hands[4].remove(row.discard)
    else:
        assert not isinstance(row.discard, str)
    exchange(row, rules, hands)
    leader = row.maker % 4 + 1 if row.alone and rules.loner_lead == "loner" else 1
    cards, moves, tricks = iter(row.plays.split()), [], 0
    for _ in range(5):
        seats, trick = order_from(leader, *sitters), []
        for seat in seats:
            moves.append(Move(seat, next(cards), legal(hands[seat], trick, row.trump), list(trick)))
            assert moves[-1].card in moves[-1].legal
            hands[seat].remove(moves[-1].card)
            trick.append(moves[-1].card)
        leader = seats[taker(trick, row.trump)]
        tricks += (leader - row.maker) % 2 == 0
    assert next(cards, None) is None
    assert row.tricks == tricks
    score = makers_score(tricks, row.alone, rules, defender)
    assert row.dealer_points == (score if row.maker % 2 == 0 else -score)
    return moves


def played_rows(run):
    return list(run.rows().dropna(subset="maker").itertuples())


def auction_of(row):
    passes = 4 * (row.round - 1) + row.maker - 1
    return " ".join(["pass"] * passes + [row.trump] + ["alone"] * bool(row.alone))


def guide_bid(hands, up, turn):
    hand = hands[turn % 4 + 1] + [up] * (turn == 3)
    suits = [trump for trump in "cdhs" if (trump == up[1]) == (turn < 4)]

    def strength(trump):
        held = [power(c, trump, None) for c in hand if suit(c, trump) == trump]
        return guide(hand, trump), len(held), sorted(held, reverse=True)

    best = max(suits, key=strength)
    return (turn, best, guide(hand, best) == 2) if guide(hand, best) else None

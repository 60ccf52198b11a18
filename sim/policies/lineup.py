"""Four people, their policies and the house rules: everything that a block is set up from."""

import contextlib
import functools
import hashlib
import itertools
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

import numpy as np

from ..compiling.decorators import can_compile
from ..compiling.structs import Array
from ..engine.game.block import BID_NO_TRUMP, BID_QUESTIONS, GUESS, Block, new_blocks
from ..engine.game.claims import play_defence, play_opening
from ..engine.game.deal import deal_fixed
from ..engine.game.exchange import play_exchange
from ..engine.game.order import BID, CLAIMS, DISCARD, GIVE, PLAY, RETURN
from ..engine.search.passed import answer_request
from ..model.errors import EuchreError, PolicyError, quoted
from ..model.parse.fixed import Fixed
from ..model.parse.rules import RulesLike, read_rules
from ..model.rules import Rules, claims_under, engine_choice, rules_as_dict, scoring_under
from .bidding.claims import usual_claim
from .bidding.score.stakes import stakes_under
from .bidding.table import auction_rules
from .bidding.terms import game_network_name
from .builtin import named_bidder, stand_in
from .parse import Policies, fewest, read_players
from .play.learned.weights import shipped_rows, special_weights
from .policy import Bidder, Player, Routine
from .presets.kernels import give_best
from .sides import Side, TableLike, all_four
from .stored.retrained import retrained_mark
from .user.faults import fault_in

_QUESTIONS = (BID, DISCARD, PLAY, GUESS, *CLAIMS, GIVE, RETURN)
_OPENING, _DEFENCE, _FIXING = Routine(play_opening), Routine(play_defence), Routine(deal_fixed)
_EXCHANGE, _EXCHANGE_READER = Routine(play_exchange), Routine(answer_request)
_BEST_CARD = functools.partial(Routine, give_best)


def _with_no_trump(questions: Sequence[int]) -> list[int]:
    return [*questions, *[BID_NO_TRUMP] * (BID in questions)]


class Lineup:
    """Person 1 starts in seat 1. Users' policies are frozen as they are when this is made.

    `humans` are those, counted from 0, who make their own moves in place of their policies.
    `fixed` cards are put in every deal. Where it is for a question about a decision, `asker` is the
    person who asks.
    """

    def __init__(
        self,
        rules: Rules,
        bidders: Sequence[Bidder],
        players: Sequence[Player],
        humans: Collection[int] = (),
        fixed: Fixed | None = None,
        asker: int | None = None,
    ) -> None:
        if not can_compile():
            raise EuchreError("The engine runs only when compiled: unset NUMBA_DISABLE_JIT.")
        adapted = {bidder: bidder.under(rules) for bidder in dict.fromkeys(bidders)}
        bidders = [adapted[bidder] for bidder in bidders]
        self._turned: dict[int, Lineup] = {}
        self.in_game: dict[Routine, Routine] = {}  # kept, as a block has only their addresses
        self.humans, self.fixed, self.asker = frozenset(humans), fixed, asker
        self.rules, self.bidders, self.players = rules, tuple(bidders), tuple(players)
        passing = players if rules.partners_best != "no" else ()
        makers: dict[int, list[Callable[[], Routine] | None]] = {
            BID: [bidder.bid for bidder in bidders],
            DISCARD: [player.discard for player in players],
            PLAY: [player.play for player in players],
            GUESS: [player.guess or player.discard for player in players],
            BID_NO_TRUMP: [bidder.no_trump for bidder in bidders if rules.no_trump],
            GIVE: [player.give or _BEST_CARD for player in passing],
            RETURN: [player.returns or player.discard for player in passing],
        }
        for phase in CLAIMS:
            usual = functools.partial(usual_claim, phase, rules)
            makers[phase] = [
                b.claims.get(phase, usual) for b in bidders if phase in claims_under(rules)
            ]
        made = {make: make() for make in dict.fromkeys(itertools.chain(*makers.values())) if make}
        # By question: each distinct routine, with one bit for each person who uses it.
        self.slots: dict[int, dict[Routine, int]] = {question: {} for question in makers}
        for question, slots in self.slots.items():
            for person, make in enumerate(makers[question]):
                if make:
                    slots[made[make]] = slots.get(made[make], 0) | 1 << person
        self._searching: list[Lineup] = []  # who sits in the scratch blocks, for `expert`
        if any(player.reads_table for player in players):
            self._searching = [self.as_read(), Lineup(rules, bidders, read_players("learned"))]

    @property
    def sides(self) -> tuple[Side, ...]:
        return tuple(map(Side, self.bidders, self.players))

    def _with(self, sides: Sequence[Side]) -> "Lineup":
        bidders, players = zip(*sides, strict=True)
        same = (bidders, players) == (self.bidders, self.players)
        return self if same else Lineup(self.rules, bidders, players, asker=self.asker)

    def softened(self, persons: Collection[int]) -> "Lineup":
        """With `club` in place of these persons, and of any humans."""
        club, loose = Side(named_bidder("club"), stand_in("club")), {*persons, *self.humans}
        return self._with([club if n in loose else side for n, side in enumerate(self.sides)])

    def as_read(self) -> "Lineup":
        """The policies that moves are read by: a player that searches has a stand-in."""
        seated = self.softened(())
        return seated._with(
            [Side(b, stand_in(p.read_as) if p.read_as else p) for b, p in seated.sides]
        )

    def without_search(self) -> "Lineup":
        """With `learned` for a player that searches, to play very many hands."""
        return self._with([Side(b, stand_in("learned") if p.guess else p) for b, p in self.sides])

    @classmethod
    def read(
        cls,
        rules: RulesLike,
        bidder: Policies,
        player: Policies,
        fixed: Fixed | None = None,
        table: TableLike = None,
    ) -> "Lineup":
        return cls(read_rules(rules), *all_four(table, bidder, player), (), fixed)

    @classmethod
    def of_names(cls, rules: Rules, bidders: Sequence[str], players: Sequence[str]) -> "Lineup":
        """For a stored result: the people have their policies' names, and cannot play."""
        if len(bidders) != 4 or len(players) != 4:
            raise ValueError("four people sit at a table")
        idle = functools.partial(Routine, None)
        return cls(
            rules, [Bidder(n, idle) for n in bidders], [Player(n, idle, idle) for n in players]
        )

    @functools.cached_property
    def retrained(self) -> dict[str, str]:
        """The hash of each file that may sway a run under these rules, if it has one."""
        names = (*special_weights(self.rules).values(), game_network_name(self.rules))
        return {name: sha for name in names if (sha := retrained_mark(name))}

    def digest(self, questions: Sequence[int] = _QUESTIONS, in_game: bool = False) -> str | None:
        """Changes when any policy's numbers do, or the code of a user's own. None if it may not."""
        asked = (self.slots[question].items() for question in _with_no_trump(questions))
        slots = [(routine.digest(), who) for routine, who in itertools.chain(*asked)]
        used = [*special_weights(self.rules).values()]
        used += [game_network_name(self.rules)] * (in_game and self.minds_stakes)
        told = repr(slots) + "".join(sha for name, sha in self.retrained.items() if name in used)
        known = all(digest for digest, _ in slots)
        return hashlib.sha256(told.encode()).hexdigest() if known else None

    def led_by(self, person: int) -> "Lineup":
        """The same lineup with this person, counted from 0, in seat 1."""
        humans = [each in self.humans for each in range(4)]
        first = person % len(fewest(list(zip(self.bidders, self.players, humans, strict=True))))
        if first and first not in self._turned:
            self._turned[first] = Lineup(
                self.rules,
                (*self.bidders[first:], *self.bidders[:first]),
                (*self.players[first:], *self.players[:first]),
                [(human - first) % 4 for human in self.humans],
            )
        return self._turned.get(first, self)

    @property
    def minds_score(self) -> bool:
        return any(routine.minds_score for slots in self.slots.values() for routine in slots)

    @property
    def minds_stakes(self) -> bool:
        return any(routine.minds_stakes for slots in self.slots.values() for routine in slots)

    @property
    def caveats(self) -> list[str]:
        """A sentence for each bidder that was solved for other rules, and for each stand-in."""
        told = [player.caveat for player in self.players if player.caveat] + [
            bidder.caveat
            or f"{bidder.name} bids by a table, solved for {bidder.solved_for} "
            f"and not for {self.rules}."
            for bidder in self.bidders
            if bidder.caveat or bidder.solved_for not in (None, auction_rules(self.rules))
        ]
        return [*dict.fromkeys(told)]

    @property
    def table(self) -> Sequence[str]:
        """The names that `--table` would take: of all four, or of the three round the asker."""
        names = [side.at_table for side in self.sides]
        if self.asker is None:
            return fewest(names)
        others = (names * 2)[self.asker + 1 :][:3]
        return others[:1] if len(set(others)) == 1 else others

    def described(self, seed: int) -> dict[str, Any]:
        """The keys that every command's JSON starts with."""
        return {
            "seed": seed,
            "rules": rules_as_dict(self.rules),
            "table": ",".join(self.table),
            "bidders": [bidder.name for bidder in self.bidders],
            "players": [player.name for player in self.players],
            "caveats": self.caveats,
        }

    @functools.cached_property
    def special_rows(self) -> dict[str, Array]:
        """The weights with which any learned player meets these rules, by the block's field."""
        return {field: shipped_rows(name) for field, name in special_weights(self.rules).items()}

    @functools.cached_property
    def stakes(self) -> Array:
        """The engine's word for each state of a game."""
        return (
            stakes_under(self.rules).words if self.minds_stakes else np.zeros((0, 0, 0), np.int32)
        )

    def for_a_game(self, routine: Routine) -> Routine:
        if routine.in_game and routine not in self.in_game:
            self.in_game.setdefault(routine, routine.in_game(routine, self.rules))
        return self.in_game.get(routine, routine)

    def _allow_claims(self, block: Block) -> None:
        block.misdeal_rule = engine_choice(self.rules, "misdeal")
        block.under_rule = engine_choice(self.rules, "go_under")
        block.defence_rule = engine_choice(self.rules, "defend_alone")
        if block.misdeal_rule or block.under_rule:
            block.opening_code = _OPENING.address
        if block.misdeal_rule or block.defence_rule:
            block.defence_code = _DEFENCE.address

    def _allow_exchange(self, block: Block) -> None:
        block.best_rule = engine_choice(self.rules, "partners_best")
        block.exchange_code = _EXCHANGE.address
        if any(player.guess for player in self.players):
            block.exchange_reader = _EXCHANGE_READER.address

    def _set_up(self, block: Block, seed: int, questions: Sequence[int], in_game: bool) -> None:
        rules = self.rules
        block.seed, block.target, block.most_hands = seed, rules.target, rules.hands
        block.lone_euchre, block.lone_march, block.shutout, block.lone_needs = scoring_under(rules)
        block.must_hold_trump, block.no_trump = rules.must_hold_trump, rules.no_trump
        block.joker_rule = engine_choice(rules, "joker")
        for field, rows in self.special_rows.items():
            setattr(block, field, rows.ctypes.data)
        if rules.partners_best != "no":
            self._allow_exchange(block)
        if self.fixed:
            block.dealing_code, block.fixed[:] = _FIXING.address, self.fixed.words
        if claims_under(rules):
            self._allow_claims(block)
        block.stick_the_dealer, block.canadian_loner = rules.stick_the_dealer, rules.canadian_loner
        block.left_of_loner = rules.loner_lead == "loner"
        block.same_dealer_redeals = rules.redeal_by == "same"
        for question in _with_no_trump(questions):
            slots, turn = self.slots[question], BID if question in BID_QUESTIONS else question
            block.lucky[turn] |= any(routine.lucky for routine in slots)
            for slot, (routine, persons) in enumerate(slots.items()):
                routine = self.for_a_game(routine) if in_game else routine
                numbers = routine.numbers.ctypes.data
                block.policies[question, slot] = routine.address, numbers, persons, routine.manner

    def _blame(self, block: Block, error: Exception) -> str | None:
        routine, persons = list(self.slots[block.question].items())[block.slot]
        if routine.function is None or not (fault := fault_in(block, routine.function, error)):
            return None
        kind, policies = (
            ("bidder", self.bidders)
            if block.question in (*BID_QUESTIONS, *CLAIMS)
            else ("player", self.players)
        )
        return f"The {kind} {quoted(policies[persons.bit_length() - 1].name)} {fault}"

    @contextlib.contextmanager
    def block(
        self, seed: int, questions: Sequence[int] = _QUESTIONS, in_game: bool = False
    ) -> Iterator[Block]:
        """A fresh block for one thread. A policy that fails in it becomes a `PolicyError`.

        Only the policies for the `questions` are compiled. A block that is given stakes must be
        `in_game`.
        """
        seated = list(zip([self, *(self._searching or [self])], new_blocks(), strict=False))
        for lineup, block in seated:
            lineup._set_up(block, seed, questions, in_game)
        try:
            yield seated[0][1]
        except Exception as error:
            for lineup, block in reversed(seated):
                if message := lineup._blame(block, error):
                    raise PolicyError(message) from None
            raise

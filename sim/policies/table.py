"""Four people, their policies and the house rules: everything that a block is set up from."""

import contextlib
from collections.abc import Iterator, Sequence

import numba

from ..engine.block import BID, DISCARD, GUESS, PLAY, Block, new_blocks
from ..model.errors import EuchreError, PolicyError, quoted
from ..model.rules import Rules, RulesLike, read_rules
from .bid_tables import auction_rules
from .choosing import Policies, read_bidders, read_players
from .faults import fault_in
from .policy import Bidder, Player, Routine


class Table:
    """Person 1 starts in seat 1. Users' policies are frozen as they are when this is made."""

    def __init__(self, rules: Rules, bidders: Sequence[Bidder], players: Sequence[Player]) -> None:
        if numba.config.DISABLE_JIT:
            raise EuchreError("The engine runs only when compiled: unset NUMBA_DISABLE_JIT.")
        bidders = [bidder.under(rules) for bidder in bidders]
        self.rules, self.bidders, self.players = rules, tuple(bidders), tuple(players)
        makers = {
            BID: [bidder.bid for bidder in bidders],
            DISCARD: [player.discard for player in players],
            PLAY: [player.play for player in players],
            GUESS: [player.guess or player.discard for player in players],
        }
        made = {make: make() for by_person in makers.values() for make in dict.fromkeys(by_person)}
        # By question: each distinct routine, with one bit for each person who uses it.
        self._slots: dict[int, dict[Routine, int]] = {question: {} for question in makers}
        for question, slots in self._slots.items():
            for person, make in enumerate(makers[question]):
                slots[made[make]] = slots.get(made[make], 0) | 1 << person

    @classmethod
    def read(cls, rules: RulesLike, bidder: Policies, player: Policies) -> "Table":
        return cls(read_rules(rules), read_bidders(bidder), read_players(player))

    @property
    def minds_score(self) -> bool:
        return any(routine.minds_score for slots in self._slots.values() for routine in slots)

    @property
    def caveats(self) -> list[str]:
        """A sentence for each bidder whose table was solved for other rules than these."""
        return [
            f"{bidder.name} bids by {'its nearest' if bidder.name == 'solved' else 'a'} table, "
            f"solved for {bidder.solved_for} and not for {self.rules}."
            for bidder in dict.fromkeys(self.bidders)
            if bidder.solved_for not in (None, auction_rules(self.rules))
        ]

    def _set_up(self, block: Block, seed: int) -> None:
        rules = self.rules
        block.seed, block.target, block.lone_euchre = seed, rules.target, rules.lone_euchre
        block.stick_the_dealer, block.canadian_loner = rules.stick_the_dealer, rules.canadian_loner
        block.left_of_loner = rules.loner_lead == "loner"
        block.same_dealer_redeals = rules.redeal_by == "same"
        for question, slots in self._slots.items():
            block.lucky[question] = any(routine.lucky for routine in slots)
            for slot, (routine, persons) in enumerate(slots.items()):
                numbers = routine.numbers.ctypes.data
                block.policies[question, slot] = routine.address, numbers, persons

    def _blame(self, block: Block, error: Exception) -> str | None:
        routine, persons = list(self._slots[block.question].items())[block.slot]
        if routine.function is None or not (fault := fault_in(block, routine.function, error)):
            return None
        kind, policies = (
            ("bidder", self.bidders) if block.question == BID else ("player", self.players)
        )
        return f"The {kind} {quoted(policies[persons.bit_length() - 1].name)} {fault}"

    @contextlib.contextmanager
    def block(self, seed: int) -> Iterator[Block]:
        """A fresh block for one thread. A policy that fails in it becomes a `PolicyError`."""
        blocks = new_blocks()
        for block in blocks:
            self._set_up(block, seed)
        try:
            yield blocks[0]
        except Exception as error:
            for block in reversed(blocks):
                if message := self._blame(block, error):
                    raise PolicyError(message) from None
            raise

"""The card table in a terminal, in 80 columns, and the prompt at it."""

import functools
import itertools
import re
import sys
from collections.abc import Callable, Mapping, Sequence

from rich.console import Console
from rich.text import Text

from ...display.render import plain, print_sheet, shows_symbols
from ...display.words import lower_first, move_name
from ...engine.game.laws import same_team
from ...model.cards import JACK, Card, spelt, trump_name
from ...model.claims import Claim
from ...model.errors import EuchreError
from ...model.order import Move, Order, Phase
from ...model.parse.cards import read_cards
from ...model.parse.moves import read_move
from ...model.position import Position
from ...model.seats import AROUND, DEALER_SEAT
from ...questions.advise.result import Advice
from ...questions.advise.verdict import hint_told, reasons_told, verdict
from ...results.result import sheet_of
from ...table.seat_view import SeatView
from ...table.telling import Narrator
from ...table.words import meanings

LOOKING_UP = "To look up a word, type it with a question mark: trump?"
_COLUMNS = 80
_LONGEST_LINE = 500
_CARD = re.compile(r"\b[9TJQKA][cdhs]\b")
_RED_CARDS = r"\b(10|[9TJQKA])([♦♥]|[dh]\b)"


class LeftTheTable(Exception):
    """The person typed `quit`, or the input ended."""


class Screen:
    """`you` is the person's seat in the deal being shown."""

    def __init__(self, to_stderr: bool = False) -> None:
        self._console = Console(stderr=to_stderr, highlight=False)
        self._console.width = (
            min(self._console.width, _COLUMNS) if self._console.is_terminal else _COLUMNS
        )
        self.symbols, self.you, self._shown = shows_symbols(self._console), 1, 0

    def say(self, words: str = "", style: str = "", end: str = "\n") -> None:
        self._print(plain(words, self._console, style), end=end)

    def _print(self, *parts: Text, end: str = "\n") -> None:
        text = Text.assemble(*parts)
        text.highlight_regex(_RED_CARDS, "red")
        self._console.print(text, end=end)

    def with_symbols(self, prose: str) -> str:
        return _CARD.sub(lambda card: self.cards(read_cards(card[0])), prose)

    def tell(self, prose: str, style: str = "") -> None:
        """Paragraphs in which cards are written as `Jh`, and a new word as `*trump*`."""
        for paragraph in self.with_symbols(prose).strip().split("\n\n"):
            parts = enumerate(" ".join(paragraph.split()).split("*"))
            self._print(
                *(plain(part, self._console, "bold" if at % 2 else style) for at, part in parts)
            )
            self.say()

    def heading(self, words: str) -> None:
        self.say()
        self.say(f"== {words} ".ljust(self._console.width, "="), "bold")

    def advice(self, advice: Advice) -> None:
        print_sheet(sheet_of(advice, self.symbols), self._console, wrapped=True)

    def coaching(self, ask: Callable[[], Advice]) -> dict[str, Callable[[], object]]:
        """The commands that show the advisor's answer: in a sentence, its reasons, and in full."""
        advice = functools.cache(ask)

        def hint() -> None:
            self.say(hint_told(advice()._valued, self.symbols), "cyan")
            self.say("Type table for the figures.", "dim")

        def why() -> None:
            valued = advice()._valued
            for told in (verdict(valued, self.symbols), *reasons_told(valued)):
                self.say(told, "cyan")

        return {"hint": hint, "why": why, "table": lambda: self.advice(advice())}

    def name(self, seat: int) -> str:
        return AROUND[(seat - self.you) % 4]

    def cards(self, cards: Sequence[Card]) -> str:
        return spelt(cards, self.symbols)

    def deal(self, view: SeatView) -> None:
        """Start to show a deal from this seat, with its moves so far."""
        self.you, self._shown, up = view.seat, 0, view.position.up
        self._teller = Narrator(view.seat, up, self.symbols)
        self.say(f"{self._teller.deal(view.position.rules)} You are in seat {self.you}.")
        self.follow(view)

    def follow(self, view: SeatView) -> None:
        """Tell the moves that have not been told."""
        for event in view.events[self._shown :]:
            self.say("  " * (event.before.phase is Phase.PLAYING) + self._teller.move(event))
            if len(takers := event.before.after(event.move).takers) > len(event.before.takers):
                self.say(self._teller.trick(takers[-1], len(takers)))
        self._shown = len(view.events)

    def result(self, order: Order) -> None:
        self.say(self._teller.result(order), "bold")

    def _hand(self, position: Position) -> str:
        trump, hand = position.suit_in_view, position.sorted_hand

        def shown(card: Card) -> str:
            number = f"[{hand.index(card) + 1}] " * position.asks_for_a_card
            return (
                number
                + self.cards([card])
                + " (left bower)" * (card == Card(JACK, trump ^ 1) and marked)
            )

        marked = position.contract is not None or position.order.round == 1
        suits = itertools.groupby(
            hand, lambda card: card.suit_under(trump) if marked else card.suit
        )
        return " | ".join(" ".join(map(shown, cards)) for _, cards in suits)

    def before_asking(self, view: SeatView) -> None:
        position, score = view.position, view.score
        told = [] if score is None else ["Score: you {}, they {}".format(*score)]
        if contract := position.contract:
            takers, maker = position.play.takers, self.name(contract.maker)
            ours = sum(same_team(taker, self.you) for taker in takers)
            trump = f"Trump: {trump_name(contract.trump)} ({maker}{', alone' * contract.alone})"
            told = [trump, f"Tricks: you {ours}, they {len(takers) - ours}", *told]
        else:
            fate = "Turned down" if position.order.round == 2 else "Upcard"
            told = [
                f"{fate}: {self.cards([position.up])}",
                f"Dealer: {self.name(DEALER_SEAT)}",
                *told,
            ]
        self.say()
        self.say(" | ".join(told), "dim")
        if position.question == "card" and (laid := len(position.play.trick)):
            trick = position.play.moves[-laid:]
            self.say("Trick: " + ", ".join(f"{self.name(s)} {self.cards([c])}" for s, c in trick))
        if position.received and not position.play.played_by(self.you):
            self.say(f"Partner gave you {self.cards(position.received)}.")
        self.say(f"Hand:  {self._hand(position)}", "bold")
        if not position.asks_for_a_card:
            names = (
                lower_first(move_name(bid, position, self.symbols)) for bid in position.moves()
            )
            choices = [f"[{number}] {name}" for number, name in enumerate(names, 1)]
            for start in range(0, len(choices), 3):
                self.say("       " + "  ".join(choices[start : start + 3]))

    def _line(self, prompt: str) -> str:
        try:
            self.say(f"{prompt} > ", end="")
            line = sys.stdin.readline(_LONGEST_LINE) if sys.stdin else ""
        except KeyboardInterrupt:
            self.say()  # what follows starts on a line of its own
            raise
        if not (line and sys.stdin.isatty()):
            self.say(line.strip())
        if not line or line.strip().lower() in ("quit", "q", "exit"):
            raise LeftTheTable
        return line.replace("\0", "").strip().lstrip("\ufeff")

    def ask(self, position: Position, commands: Mapping[str, Callable[[], object]]) -> Move:
        """A legal move, after any number of commands and wrong tries."""
        leads = position.question == "card" and not position.play.trick
        claims = isinstance(position.moves()[0], Claim)
        due = "card for partner" if position.question == "give" else position.question
        prompt = f"Your {'lead' if leads else 'choice' if claims else due}"
        while True:
            text = self._line(prompt)
            if text.lower() in commands:
                commands[text.lower()]()
            elif text.lower() in ("help", "?"):
                self.say(f"Type a move or its number, or one of: {', '.join([*commands, 'quit'])}.")
                self.say(LOOKING_UP)
            elif text.endswith("?") or text.lower().startswith("what "):
                self.say(" ".join(meanings(text)) or "That is not one of euchre's words.", "cyan")
            else:
                try:
                    return read_move(text, position, self.symbols)
                except EuchreError as error:
                    self.say(str(error), "yellow")

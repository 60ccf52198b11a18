"""A notebook widget for asking the advisor by clicking."""

import functools
from typing import Any

from ..display.pages import text_tag
from ..model.cards import FULL_PACK, JOKER, PACK, Card, spelt
from ..model.errors import EuchreError, needs_extra
from ..model.parse.numbers import read_seed
from ..model.parse.rules import RulesLike, read_rules
from ..model.rules import has_joker
from ..policies.parse import Policies
from ..policies.sides import TableLike
from ..questions.advise.question import advise

_PRECISION = 0.02
_INKS, _CHOSEN = ("#111111", "#C8102E"), "#FFD966"


class _Explorer:
    def __init__(self, widgets: Any, settings: dict[str, Any]) -> None:
        self._settings, self._widgets = settings, widgets
        self._chosen: dict[str, list[Card]] = {"hand": [], "up": []}
        self._rules = settings["rules"]
        pack = FULL_PACK if has_joker(self._rules) else PACK
        self._buttons = {
            (role, card): self._button(role, card) for role in self._chosen for card in pack
        }
        narrow = {"style": {"button_width": "7em"}}
        seats = [("Seat 1", 1), ("Seat 2", 2), ("Seat 3", 3), ("Dealer", 4)]
        self._seat = widgets.ToggleButtons(options=seats, **narrow)
        self._round = widgets.ToggleButtons(options=[("Round one", 1), ("Round two", 2)], **narrow)
        self._answer = widgets.HTML().add_class("jp-RenderedHTMLCommon")  # as a cell's output is
        for control in (self._seat, self._round):
            control.observe(lambda _: self._update(), "value")
        grids = [self._grid("hand", "Your five cards"), self._grid("up", "The upcard")]
        wrapped = {"layout": {"flex_flow": "row wrap", "grid_gap": "0 2em"}}
        controls = widgets.HBox([self._seat, self._round], **wrapped)
        self.box = widgets.VBox([widgets.HBox(grids, **wrapped), controls, self._answer])
        self._update()

    def _button(self, role: str, card: Card) -> Any:
        style = {"text_color": _INKS[card != JOKER and card.suit >> 1], "font_size": "16px"}
        layout = {"width": "3.4em", "padding": "0"}
        button = self._widgets.Button(
            description=card.symbol, tooltip=f"{role} {card}", style=style, layout=layout
        )
        button.on_click(functools.partial(self._click, role, card))
        return button

    def _grid(self, role: str, heading: str) -> Any:
        suits = ([self._buttons[role, Card(rank, suit)] for rank in range(6)] for suit in range(4))
        joker = [self._buttons[role, JOKER]] if has_joker(self._rules) else []
        return self._widgets.VBox(
            [self._widgets.HTML(text_tag("b", heading)), *map(self._widgets.HBox, suits), *joker]
        )

    def _click(self, role: str, card: Card, _: Any) -> None:
        """A card too many pushes out the one that was chosen first."""
        dropped = card in self._chosen[role]
        self._chosen = {
            name: [c for c in cards if c != card] for name, cards in self._chosen.items()
        }
        if not dropped:
            self._chosen[role] = [*self._chosen[role], card][-5 if role == "hand" else -1 :]
        self._update()

    def _update(self) -> None:
        for (role, card), button in self._buttons.items():
            button.style.button_color = _CHOSEN if card in self._chosen[role] else None
        hand, up = self._chosen.values()
        if len(hand) < 5 or not up:
            self._answer.value = text_tag(
                "p", f"Click five cards ({len(hand)} so far) and an upcard."
            )
            return
        self._answer.value = text_tag("p", "Playing it out...")
        try:
            asked = {"round": self._round.value, "precision": _PRECISION, "progress": False}
            if up == [JOKER] and self._rules.joker == "blind":
                self._answer.value = text_tag("p", "With the joker up nobody bids: use advise.")
                return
            advice = advise(spelt(hand), spelt(up), self._seat.value, **asked, **self._settings)
            self._answer.value = advice._repr_html_()
        except EuchreError as error:
            self._answer.value = text_tag("p", str(error))


def explorer(
    *,
    table: TableLike = None,
    bidder: Policies = None,
    player: Policies = None,
    rules: RulesLike = None,
    seed: int | str | None = None,
) -> Any:
    """A widget: click five cards, the upcard and a seat, and see the advice."""
    try:
        import ipywidgets
    except ImportError:
        raise needs_extra("notebook", "The explorer") from None
    settings = {
        "table": table,
        "bidder": bidder,
        "player": player,
        "rules": read_rules(rules),
        "seed": read_seed(seed),
    }
    return _Explorer(ipywidgets, settings).box

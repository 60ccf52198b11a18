"""A review as one HTML page: each game's summary and plot, and then every deal."""

import io
from collections.abc import Iterator, Sequence

from matplotlib.figure import Figure

from ...display.pages import as_html, as_page, text_tag
from ...display.sheet import MARGINS, Sheet
from ...display.svg import deal_svg
from ...display.words import TRICKS_KEY, contract_told, outcome, trick_grid
from ...model.seats import SEATS
from .games import ReviewedGame
from .plot import plot_games
from .sheet import decisions_grid, game_sheet, remarks_on

Summary = tuple[Sheet, Figure] | None  # of several games


def _deals(game: ReviewedGame) -> Iterator[str]:
    for number, deal in enumerate(game._counted, 1):
        story, names = deal.story, [game.players[deal.chair(seat)] for seat in SEATS]
        team = deal.chair(story.contract.maker) % 2 if story.contract else 0
        sides = game._game.team_name(team), game._game.team_name(1 - team)
        grids = [trick_grid(story, names, True)] if story.played else []
        if decisions := [decision for decision in game.decisions if decision.deal == number]:
            grids.append(decisions_grid(decisions, "Decision", True))
        reasons = remarks_on([each for each in decisions if each.grade.size], True)
        others = remarks_on([each for each in decisions if not each.grade.size], True)
        yield text_tag("h3", f"Deal {number}: {contract_told(story, names)}")
        yield deal_svg(
            story.hands,
            None if deal.up_as_known else story.up,
            story.contract.trump if story.contract else None,
            names,
        )
        ending = outcome(story.order, deal.takers, *sides)
        yield as_html(Sheet("", ending, grids, others, reasons=reasons))


def _png(figure: Figure) -> bytes:
    figure.savefig(image := io.BytesIO(), format="png")
    return image.getvalue()


def _parts(
    games: Sequence[ReviewedGame], summary: Summary, errors: Sequence[str], basis: str
) -> Iterator[str | bytes]:
    yield text_tag("h1", "Game review")
    yield from (text_tag("p", f"Refused: {error}") for error in errors)
    yield from (as_html(summary[0]), _png(summary[1])) if summary else ()
    for game in games:
        yield text_tag("h2", game._game.title or game.source)
        yield as_html(game_sheet(game, True))
        yield _png(plot_games([game], basis))
        yield from _deals(game)
    yield text_tag("p", f"{TRICKS_KEY} " + (MARGINS + basis) * bool(basis))


def review_page(
    games: Sequence[ReviewedGame], summary: Summary, errors: Sequence[str], basis: str
) -> str:
    return as_page("Game review", _parts(games, summary, errors, basis))

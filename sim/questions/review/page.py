"""A review as one HTML page: each game's summary and plot, and then every deal."""

import io
from collections.abc import Iterator

from ...display.render import as_page, image_tag, sheet_as_html, text_tag
from ...display.sheet import MARGINS, Sheet
from ...display.svg import deal_svg
from ...display.words import TRICKS_KEY, contract_told, outcome, trick_grid
from ...model.story import SEATS
from ...model.texts import PathLike
from ...records.output import replacing
from .games import Review, ReviewedGame
from .plot import plot_games
from .sheet import decisions_grid, game_sheet, review_assumptions


def _deals(game: ReviewedGame) -> Iterator[str]:
    for number, deal in enumerate(game._counted, 1):
        story, names = deal.story, [game.players[deal.chair(seat)] for seat in SEATS]
        team = deal.chair(story.contract.maker) % 2 if story.contract else 0
        sides = game._game.team_name(team), game._game.team_name(1 - team)
        grids = [trick_grid(story, names, True)] if story.played else []
        if decisions := [decision for decision in game.decisions if decision.deal == number]:
            grids.append(decisions_grid(decisions, "Decision", True))
        yield text_tag("h3", f"Deal {number}: {contract_told(story, names)}")
        yield deal_svg(
            story.hands, story.up, story.contract.trump if story.contract else None, names
        )
        yield sheet_as_html(Sheet("", outcome(story, deal.takers, *sides), grids, []))


def _parts(review: Review) -> Iterator[str]:
    yield text_tag("h1", "Game review")
    yield from (text_tag("p", f"Refused: {error}") for error in review.errors)
    for game in review.games:
        image = io.BytesIO()
        plot_games(review, [game]).savefig(image, format="png")
        yield text_tag("h2", game._game.title or game.source)
        yield sheet_as_html(game_sheet(game, review.by_score, True))
        yield image_tag(image.getvalue(), "The game, deal by deal")
        yield from _deals(game)
    yield text_tag("p", f"{TRICKS_KEY} " + (MARGINS + review_assumptions(review)) * review.graded)


def write_review(review: Review, path: PathLike) -> None:
    with replacing(path, [".html"]) as draft:
        draft.write_text(as_page("Game review", "\n".join(_parts(review))), encoding="utf-8")

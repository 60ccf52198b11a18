"""How much of simulated games was the cards."""

from typing import TYPE_CHECKING

from ..model.parse.rules import RulesLike
from ..policies.sides import TableLike
from ..questions.review.luck import dealers_average, dealers_worth
from ..questions.simulate.question import simulate
from ..records.replay import story_in

if TYPE_CHECKING:
    import pandas as pd


def luck_in_games(games: int, table: TableLike, rules: RulesLike, seed: int) -> "pd.DataFrame":
    """A row for each deal among four alike: its `game`, and team 1's net `points` and `luck`."""
    run = simulate(games=games, table=table, rules=rules, seed=seed, progress=False)
    rows, lineup = run.rows(), run._lineup.without_search()
    stories = (story_in(row, run.rules) for row in rows.itertuples())
    worths = [dealers_worth(story, lineup, seed + 1 + n) for n, story in enumerate(stories)]
    deals = 2 * (rows.dealer % 2) - 1
    luck = (rows.assign(worth=worths).worth - dealers_average(lineup)) * deals
    return rows[["game"]].assign(points=rows.dealer_points * deals, luck=luck)

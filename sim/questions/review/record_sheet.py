"""People's records over several games, in words and grids."""

from collections.abc import Mapping, Sequence

from ...display.sheet import NOTHING, PLAIN, POINTS, Grid, Sheet, plural
from ...display.words import TOO_FEW, advise_command, upper_first
from ...model.errors import listed
from ...results.estimate import clear_of_zero, difference
from ..advise.reasons.idea import KINDS, OTHER
from .games import ReviewedGame
from .people import FEWEST_DEALS, Leak, Person, once_each
from .sheet import moment, remark

MOST_LEAKS, _MOST_PEOPLE_IN_FULL, _MOST_GAMES_LISTED = 3, 8, 20
_KEY = (
    "Lost is what a person's decisions cost, and luck what the cards dealt were worth to their "
    "team, each in points a deal."
)
SPLIT_KEY = (
    "A result is the first team's points less the other's. The cards, the decisions (what the "
    "other team's lost, less the first's) and the rest add up to it."
)


def trend_told(person: Person) -> str:
    if person.change is None:
        return TOO_FEW
    if not clear_of_zero(person.change):
        return "no clear change"
    return "improving" if person.change.mean < 0 else "slipping"


def luck_told(person: Person) -> str:
    if not clear_of_zero(person.luck):
        return "about as good as anyone's"
    return f"{'better' if person.luck.mean > 0 else 'worse'} than usual"


def person_finding(person: Person) -> str:
    won = f"{person.name} won {person.wins:g} of {plural(person.games, 'games')}"
    if not person.lost.n:
        return f"{won}."
    if person.too_few:
        return f"{won}. With {plural(person.lost.n, 'deals')}, there are {TOO_FEW} skill from luck."
    return (
        f"{won}, and lost {PLAIN.with_margin(person.lost)} points a deal by decisions. "
        f"The cards were {luck_told(person)}. The trend: {trend_told(person)}."
    )


def record_finding(people: Sequence[Person]) -> str:
    first, *others = people
    if not others:
        return person_finding(first)
    level = [each.name for each in people if (each.wins, each.points) == (first.wins, first.points)]
    told = f"{listed(level, 'and')} {'top' if level[1:] else 'tops'} the standings, with "
    told += f"{first.wins:g} of {plural(first.games, 'games')} won."
    told = told if first.wins else "None of these games is played to its end."
    known = sorted((each for each in people if not each.too_few), key=lambda each: each.lost.mean)
    if len(known) < 2:
        return told + f" The deals are {TOO_FEW} who plays best." * bool(first.lost.n)
    if difference(known[1].lost, known[0].lost).low > 0:
        return f"{told} {known[0].name}'s decisions cost least."
    return f"{told} Nobody's decisions clearly cost the least."


def standings_grid(people: Sequence[Person], heading: str, graded: bool) -> Grid:
    rows = [[each.name, str(each.games), f"{each.wins:g}", str(each.points)] for each in people]
    for row, each in zip(rows if graded else (), people, strict=False):
        figures = [PLAIN.with_margin(each.lost), POINTS.with_margin(each.luck), trend_told(each)]
        row.extend([TOO_FEW, NOTHING, NOTHING] if each.too_few else figures)
    return Grid([heading, "Games", "Won", "Points", *["Lost", "Luck", "Trend"] * graded], rows)


def leak_told(leak: Leak) -> str:
    about = "Of no one kind" if leak.kind == OTHER else upper_first(KINDS[leak.kind])
    return f"{about}: {plural(leak.decisions, 'mistakes')}, which cost {leak.lost:.1f} points."


def example_told(leak: Leak, symbols: bool) -> str:
    grade, place = leak.example.grade, f"{leak.game.source}, deal {leak.example.deal}"
    return f"The worst is in {place}, {moment(grade.position)}. {remark(grade, symbols)}"


def _leaks_sheet(person: Person, symbols: bool) -> Sheet:
    told = []
    for leak in person.leaks[:MOST_LEAKS]:
        grade, about = leak.example.grade, f" --about {leak.kind}" * (leak.kind != OTHER)
        asked = grade.position.keywords() | {"rules": grade.position.rules}
        lines = [f"{leak_told(leak)} {example_told(leak, symbols)}"]
        lines += [f"  Look at it: {advise_command(asked)}"]
        lines += [f"  Drill it: learn --drill {leak.drill}{about}"] * bool(leak.drill)
        told += lines
    few = f" So far the deals are {TOO_FEW} a habit from a slip." * person.too_few
    return Sheet("", f"What costs {person.name} most.{few}", [], [], reasons=told)


def games_grid(games: Sequence[ReviewedGame]) -> Grid:
    rows, splits = [], any(game.split for game in games)
    for game in games:
        parts = [f"{part:+z.1f}" for part in game.split[1:4]] if game.split else [NOTHING] * 3
        score = "{}-{}".format(*game.final_score)
        rows.append([game.source, game._game.team_name(0), score, *parts * splits])
    return Grid(
        ["Game", "First team", "Score", *["Cards", "Decisions", "The rest"] * splits], rows, 2
    )


def record_sheet(
    games: Sequence[ReviewedGame],
    people: Sequence[Person],
    matches: Mapping[str, Sequence[Person]],
    symbols: bool,
) -> Sheet:
    graded, counted, notes = games[0].graded, once_each(games), []
    grids = [standings_grid(people, "Player", graded)]
    if any(
        sum(each.games for each in table) != sum(p.games for p in people)
        for table in matches.values()
    ):
        grids += [standings_grid(table, source, False) for source, table in matches.items()]
    if graded:
        grids.append(games_grid(counted[-_MOST_GAMES_LISTED:]))
        notes += [f"{_KEY} Under {FEWEST_DEALS} deals are {TOO_FEW}."]
        notes += [SPLIT_KEY] * any(game.split for game in games)
        notes += [f"The last {_MOST_GAMES_LISTED} games are listed."] * bool(
            counted[_MOST_GAMES_LISTED:]
        )
    if copies := len(games) - len(counted):
        notes.append(f"A game that is given twice counts once: {plural(copies, 'games')} left out.")
    leaking = [each for each in people if each.leaks and (not each.bot or len(people) == 1)]
    if leaking[_MOST_PEOPLE_IN_FULL:]:
        leaking, notes = [], [*notes, "For what costs one person most, give --who NAME."]
    parts = [_leaks_sheet(each, symbols) for each in leaking]
    subject = (
        f"{plural(len(counted), 'games')}, {plural(sum(len(g._counted) for g in counted), 'deals')}"
    )
    return Sheet(subject, record_finding(people), grids, notes, parts)

"""The flags that commands share. All are read as text, by the code that Python callers use too."""

from typing import Annotated, Any, TypeAlias

import typer


def flag(names: str, metavar: str, explanation: str) -> Any:
    return typer.Option(*names.split(), metavar=metavar, help=explanation, show_default=False)


def switch(name: str, explanation: str) -> Any:
    return typer.Option(name, help=explanation)


def argument(metavar: str, explanation: str) -> Any:
    return typer.Argument(metavar=metavar, help=explanation, show_default=False)


Text: TypeAlias = str | None
Hands: TypeAlias = Annotated[
    Text, flag("-n --hands", "HANDS", "How many, as 250k or 1e6 (default 1M).")
]
Deals: TypeAlias = Annotated[Text, flag("-n --deals", "DEALS", "How many, as 250k (default 1M).")]
Games: TypeAlias = Annotated[
    Text, flag("--games", "N", "Play this many whole games, in place of -n.")
]
Bidder: TypeAlias = Annotated[
    Text, flag("--bidder", "B", "A name, a policy file or FILE.py:function; one, two or four.")
]
Player: TypeAlias = Annotated[
    Text, flag("--player", "P", "A name, a policy file or FILE.py:function; one, two or four.")
]
Rules: TypeAlias = Annotated[
    Text, flag("--rules", "RULES", "House rules, as stick,lone-euchre=4, or a TOML file.")
]
OtherRules: TypeAlias = Annotated[
    Text, flag("--rules", "RULES", "House rules to use in place of the files' own.")
]
Seed: TypeAlias = Annotated[
    Text, flag("--seed", "N", "Repeat a run (default: a new seed, printed).")
]
Threads: TypeAlias = Annotated[
    Text, flag("--threads", "N", "How many to use (default: every core).")
]
Plot: TypeAlias = Annotated[Text, flag("--plot", "FILE", "Save a plot as PNG, SVG, PDF or JPG.")]
Json: TypeAlias = Annotated[bool, switch("--json", "Print one JSON object and nothing else.")]
Out: TypeAlias = Annotated[Text, flag("--out", "FILE.csv", "Save the result's table.")]
Seat: TypeAlias = Annotated[Text, flag("--seat", "SEAT", "1 to 4; 1 bids first and 4 deals.")]
CountFile: TypeAlias = Annotated[str, argument("FILE", "A point count: FILE.toml or a built-in.")]
Against: TypeAlias = Annotated[
    Text, flag("--against", "B", "The other side's bidder (default solved).")
]
SidesBidder: TypeAlias = Annotated[Text, flag("--bidder", "B", "For sides that name no bidder.")]
SidesPlayer: TypeAlias = Annotated[Text, flag("--player", "P", "For sides that name no player.")]
OnePlayer: TypeAlias = Annotated[Text, flag("--player", "P", "Who plays the cards.")]
OneBidder: TypeAlias = Annotated[Text, flag("--bidder", "B", "Who does the bidding.")]
Reading: TypeAlias = Annotated[
    Text, flag("--reading", "HOW", "people (default), or exact to make the default table strong.")
]
Others: TypeAlias = Annotated[
    Text,
    flag("--table", "WHO", "The three others: club (default), strong, casual or a file from fit."),
]
AllFour: TypeAlias = Annotated[
    Text, flag("--table", "WHO", "Who plays: strong (default), club, casual or a file from fit.")
]
Up: TypeAlias = Annotated[Text, flag("--up", "CARD", "The upcard.")]
Discard: TypeAlias = Annotated[Text, flag("--discard", "CARD", "Your discard, as dealer.")]
Played: TypeAlias = Annotated[
    Text, flag("--played", "CARDS", "Every card so far, in order; Xc or Xx for one forgotten.")
]
Score: TypeAlias = Annotated[
    Text, flag("--score", "US-THEM", "Rank by the chance of winning the game.")
]
HandsLeft: TypeAlias = Annotated[
    Text, flag("--hands-left", "N", "With --score, in a game of so many hands: counting this one.")
]
Cluster: TypeAlias = Annotated[Text, flag("--cluster", "ADDRESS", "A Dask scheduler, or local.")]
Where: TypeAlias = Annotated[
    Text, flag("--where", "EXPR", 'Count only some hands, as "maker.right and maker.left".')
]
Measure: TypeAlias = Annotated[
    list[str] | None, flag("--measure", "NAME=EXPR", 'Average this too, as "aces=maker.side_aces".')
]
By: TypeAlias = Annotated[
    list[str] | None,
    flag(
        "--by", "KEY", "Split by seat, round, turn, upcard, trumps, bowers, suit, alone or an EXPR."
    ),
]
Give: TypeAlias = Annotated[
    list[str] | None, flag("--give", "SEAT=CARDS", 'Deal these cards to a seat, as "1=Jh Jd".')
]
UpOrRank: TypeAlias = Annotated[Text, flag("--up", "CARD|RANK", "The upcard (default: any).")]
Round: TypeAlias = Annotated[
    Text, flag("--round", "2", "Ask in round two, everyone having passed.")
]
Suit: TypeAlias = Annotated[Text, flag("--suit", "SUIT", "In round two: next (default) or green.")]
Bids: TypeAlias = Annotated[Text, flag("--bids", "TEXT", 'The auction so far, as "pass order".')]
Tried: TypeAlias = Annotated[Text, flag("-n --deals", "DEALS", "How many deals to try.")]
Precision: TypeAlias = Annotated[
    Text,
    flag("--precision", "X", "Or run until each gap is known to X (0.01 points; 0.002 games)."),
]

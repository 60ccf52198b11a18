"""Trickster exports one hand at a time. Those that follow one another are joined into games."""

import dataclasses
import itertools
import re

from ...model.errors import EuchreError, quoted
from ...model.game import GameDeal, GameRecord, Score, ours_first
from ...model.parse.rules import RulesLike, read_rules
from ..recorded import CHAIRS, MOST_DEALS, Record, Records, date_digits, name_or
from .hands import chair_named, read_hand
from .options import rules_in
from .tags import Tags, hands_in

_ACCOUNT = re.compile(r"\((?:(?P<bot>auto)|\d[^()]*)\)$", re.IGNORECASE)
_SCORES = re.compile(r"(\w+) *: *(\d{1,3}) +(\d{1,3}) +\2 +\3")


def _score_before(tags: Tags, deal: GameDeal) -> Score | None:
    """The tag has the score after the hand, once that is over."""
    if not (text := tags.get("GameScores")):
        return None
    if not (found := _SCORES.fullmatch(text)):
        raise EuchreError(f'Its GameScores must be as "S:6 4 6 4", not {quoted(text)}.')
    one, two = ours_first((int(found[2]), int(found[3])), chair_named(found[1], "GameScores"))
    won = deal.points if deal.story.seat is None else (0, 0)
    before = one - won[0], two - won[1]
    if min(before) < 0 or 0 < deal.story.rules.target <= max(before):
        raise EuchreError(
            f"Its GameScores, {quoted(text)}, cannot be the score after it: correct that tag, or "
            "take it out."
        )
    return before


def _game_of(tags: Tags, override: RulesLike) -> GameRecord:
    """Of one hand. Without a score it is judged by points."""
    deal = read_hand(tags, rules := read_rules(override, rules_in(tags)))
    score, seated = _score_before(tags, deal), [tags.get(chair) for chair in CHAIRS]
    names = tuple(map(name_or, (_ACCOUNT.sub("", each) for each in seated), CHAIRS))
    accounts = enumerate(map(_ACCOUNT.search, seated))
    bots = frozenset(chair for chair, account in accounts if account and account["bot"])
    return GameRecord(names, rules, (deal,), score or (0, 0), "", score is not None, bots)


@dataclasses.dataclass
class _Run:
    """Hands so far of one game. `last` is the latest, as a game of its own."""

    number: int
    when: str
    first: GameRecord
    last: GameRecord
    deals: list[GameDeal]

    def goes_on_with(self, hand: GameRecord) -> bool:
        last, alike = self.last, ("names", "bots", "rules", "has_end")
        if last.deals[0].story.seat or any(getattr(last, k) != getattr(hand, k) for k in alike):
            return False
        return not last.has_end or last.length is None and last.final_score == hand.start

    def record(self, source: str, only: bool) -> Record:
        game, end = dataclasses.replace(self.first, deals=tuple(self.deals)), len(self.deals) - 1
        hands = f"hands {self.number} to {self.number + end}" if end else f"hand {self.number}"
        label = source if only else f"{source}, {hands}"
        return Record(label, game, {}, [], self.when, self.deals[-1].story.seat is not None)


def read_ptn(text: str, source: str, rules: RulesLike) -> Records:
    hands, runs, errors = [*itertools.islice(hands_in(text), MOST_DEALS + 1)], list[_Run](), []
    if not 0 < len(hands) <= MOST_DEALS:
        raise EuchreError(
            f"It must hold from 1 to {MOST_DEALS:,} of Trickster's hands, each under '% PTN'."
        )
    for number, tags in enumerate(hands, 1):
        try:
            hand = _game_of(tags, rules)
        except EuchreError as error:
            errors.append(f"{source}, hand {number} (line {tags.line}): {error}")
            continue
        if runs and runs[-1].goes_on_with(hand):
            runs[-1].last = hand
            runs[-1].deals += hand.deals
        else:
            when = date_digits(f"{tags.get('UTCDate')} {tags.get('UTCTime')}")
            runs.append(_Run(number, when, hand, hand, [*hand.deals]))
    return Records({}, [run.record(source, len(runs) == 1) for run in runs], errors)

"""Seats, counts, seeds and other numbers, as people type them."""

import contextlib
import math
import numbers
import os
import re
import secrets
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from ..errors import EuchreError, quoted, unknown

MOST_HANDS = 10**15
MOST_GAMES = 10**12
MOST_VALUES = 1000
MOST_THREADS = 1024
SEED_LIMIT = 1 << 63
_DRAWN_SEEDS = 10**9  # short enough to type again

_SEATS = {
    **{name: seat for seat in (1, 2, 3, 4) for name in (f"{seat}", f"s{seat}", f"seat{seat}")},
    **{"first": 1, "second": 2, "third": 3, "fourth": 4, "1st": 1, "2nd": 2, "3rd": 3, "4th": 4},
    **{"eldest": 1, "dealer": 4},
}
SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_SCALES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9}
_COUNT = re.compile(r"(-?(?:\d{1,3}(?:[, ]\d{3})+|[\d_]*\d)(?:\.\d+)?(?:e\+?\d{1,2})?) ?([kmbg]?)")


def read_seat(given: int | str) -> int:
    """A seat from 1 to 4."""
    name = re.sub(
        r"\s|(?<=[a-z] )seat$", "", unicodedata.normalize("NFKC", str(given)).strip().lower()
    )
    with contextlib.suppress(ValueError):
        name = f"{float(name):.15g}"  # as a spreadsheet writes it: 2.0, 2E+00
    if name not in _SEATS:
        known = ("1", "2", "3", "4", "first", "second", "third", "eldest", "dealer")
        raise EuchreError(unknown("seat", given, known))
    return _SEATS[name]


def read_count(given: float | str, what: str, most: int = MOST_HANDS, least: int = 1) -> int:
    """A whole number, typed as 1000000, 1_000_000, 1,000,000, 1e6, 1M or 250k."""
    found = _COUNT.fullmatch(str(given).strip().lower())
    value = Decimal(re.sub("[, _]", "", found[1])) * _SCALES[found[2]] if found else None
    dotted = re.fullmatch(r"\d{1,3}\.\d{3}", str(given).strip())  # 1.000 is a thousand to some
    if value is None or dotted or value != value.to_integral_value():
        example = "1000000, 1e6, 1M or 250k" if most > 10**6 else str(min(most, least + 1))
        raise EuchreError(
            f"Cannot read {quoted(given)} as {what}: give a whole number, such as {example}."
        )
    if not least <= value <= most:
        raise EuchreError(
            f"{what.capitalize()} must be from {least:,} to {most:,}, not {quoted(given)}."
        )
    return int(value)


def read_seed(given: int | str | None) -> int:
    """The seed given, or a new one."""
    if given is None:
        return secrets.randbelow(_DRAWN_SEEDS)
    return read_count(given, "the seed", SEED_LIMIT - 1, least=0)


def fresh_seed(seed: int) -> int:
    """The seed of the deals on which whatever was picked as best is scored."""
    return (seed + 1) % SEED_LIMIT


def read_threads(given: int | str | None) -> int:
    """The number given, or one for each core that this process may use."""
    if given is not None:
        return read_count(given, "the number of threads", MOST_THREADS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def read_precision(given: float | str, finest: float) -> float:
    try:
        precision = float(str(given).lstrip("±"))
    except ValueError:
        precision = math.nan
    if not finest <= precision < math.inf:
        raise EuchreError(
            f"The precision must be a number of at least {finest:g}, not {quoted(given)}."
        )
    return precision


def read_switch(given: object, what: str) -> bool:
    switch = (SWITCHES | {"1": True, "0": False, "none": False}).get(str(given).strip().lower())
    if switch is None:
        raise EuchreError(f"'{what}' must be true or false, not {quoted(given)}.")
    return switch


def read_score(given: object, target: int) -> tuple[int, int]:
    """Our score and theirs, as `9-6` or a pair."""
    text = "-".join(map(str, given)) if isinstance(given, list | tuple) else str(given)
    if not (
        found := re.fullmatch(r"(\d{1,3})\s*(?:[-\u2013\u2014:, ]|to)\s*(\d{1,3})", text.strip())
    ):
        dated = re.search(r"(?i)\d[-/. ]+[a-z]{3}|[a-z]{3}[-/. ]+\d|\d[-/.]\d+[-/.]\d", text)
        hint = " A spreadsheet may have made it a date: use columns us and them." if dated else ""
        raise EuchreError(f"Cannot read {quoted(text)} as a score: give ours first, as 9-6.{hint}")
    us, them = int(found[1]), int(found[2])
    if 0 < target <= max(us, them):
        raise EuchreError(
            f"At {us}-{them} the game is over, as the target is {target}: give scores below it, "
            "or another target with --rules."
        )
    return us, them


def _value(given: object) -> float:
    try:
        if math.isfinite(value := float(str(given))):
            return value
    except ValueError:
        pass
    raise EuchreError(
        f"Cannot read {quoted(given)} as a number: give 12,14,16 or 12:16 or 12:16:0.5."
    )


def read_values(given: str | Iterable[float]) -> list[float]:
    """A list, or a range `from:to` or `from:to:step` that includes both ends."""
    if isinstance(given, str) and given.count(":") in (1, 2):
        start, stop, step = map(_value, [*given.split(":"), 1][:3])
        if not (step > 0 and 0 <= (steps := (stop - start) / step) < MOST_VALUES):
            raise EuchreError(
                f"{quoted(given)} must run upward, through {MOST_VALUES} values at most."
            )
        return [round(start + step * place, 6) for place in range(math.floor(steps + 1e-9) + 1)]
    parts = (
        list(given)
        if isinstance(given, Iterable) and not isinstance(given, str)
        else str(given).split(",")
    )
    return [*map(_value, parts or [""])]


def is_number(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool) and math.isfinite(value)

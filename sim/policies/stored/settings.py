"""Policies as numbers in a TOML file. A list of four is by seat, under keys that end .1 to .4."""

import functools
import re
import textwrap
from collections.abc import Collection, Mapping
from typing import Any

import tomli_w

from ...model.errors import PolicyError, printable, quoted


def _unquoted(value: Any) -> Any:
    is_text_number = isinstance(value, str) and re.fullmatch(r"\s*-?\d+(\.\d+)?\s*", value)
    return float(value) if is_text_number else value


def numbers_by_key(settings: Mapping[str, Any], keys: Collection[str]) -> dict[str, float]:
    values: dict[str, float] = {}
    for key, value in settings.items():
        if isinstance(value, list) and f"{key}.1" in keys:
            if len(value) != 4:
                raise PolicyError(f"{key} has {len(value)} numbers: give one, or four by seat.")
            values |= {f"{key}.{seat}": number for seat, number in enumerate(value, 1)}
        elif key[-1:].isdigit():
            raise PolicyError(f"{quoted(key)} is for one seat: give one number, or a list of four.")
        elif key not in ("name", "description"):
            values[key] = value
    return {key: _unquoted(value) for key, value in values.items()}


def settings_text(values: Mapping[str, Any], comment: str) -> str:
    document: dict[str, Any] = {}
    for key, value in values.items():  # a list's four numbers are all there, and in order
        *sections, name = re.sub(r"\.\d$", "", key).split(".")
        section = functools.reduce(lambda outer, s: outer.setdefault(s, {}), sections, document)
        if not isinstance(value, str):
            value = int(value) if value == int(value) else float(value)
        section[name] = [*section.get(name, []), value] if key[-1].isdigit() else value
    remarks = "".join(f"# {line}\n" for line in textwrap.wrap(printable(comment), 96))
    return remarks + tomli_w.dumps(document)

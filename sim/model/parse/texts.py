"""Reading the files that people save, however their editor wrote them."""

import os
import re
import tomllib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from ..errors import EuchreError, printable, quoted

PathLike: TypeAlias = str | os.PathLike[str]
LARGEST_SETTINGS = 1 << 20
_ENCODINGS = ("utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be")
_QUOTES = str.maketrans("“”‘’\u00a0\u2212", "\"\"'' -")
_QUOTED_OR_NOT = re.compile(r"""("(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#[^\n]*)|([^"'#]+)""")


def named(path: PathLike) -> str:
    return printable(os.fspath(path))


def read_bytes(path: PathLike, largest: int) -> bytes:
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(largest + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise EuchreError(f"Cannot read {named(path)}: {cause}. Check the path.") from None
    if len(data) > largest:
        raise EuchreError(f"{named(path)} is over {largest >> 20} MB: is it the right file?")
    return data


def decoded(data: bytes, path: PathLike) -> str:
    """Text with plain line ends and no byte-order mark."""
    import chardet

    text = data.replace(b"\x1a", b" ")  # Ctrl-Z ends a DOS file, and makes a short one seem binary
    found = chardet.detect(text, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    encoding = found["encoding"]
    if encoding is None:
        raise EuchreError(f"{named(path)} is not a text file: check the path, or save it as UTF-8.")
    return data.decode(encoding, "replace").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def read_text(path: PathLike, largest: int = LARGEST_SETTINGS) -> str:
    return decoded(read_bytes(path, largest), path)


def _flattened(section: dict[str, Any], prefix: str = "") -> list[tuple[str, Any]]:
    entries = []
    for key, value in section.items():
        name = prefix + re.sub("[- ]", "_", key.strip().lower())
        entries += _flattened(value, name + ".") if isinstance(value, dict) else [(name, value)]
    return entries


def _parse_toml(text: str) -> dict[str, Any]:
    # TOML's own words are lower case, so `True` and `1E3` are read as people mean them.
    return tomllib.loads(_QUOTED_OR_NOT.sub(lambda part: part[1] or part[2].lower(), text))


def read_settings(path: PathLike, newest_format: int) -> dict[str, Any]:
    """A TOML file as lower-case dotted keys, its `format` checked and removed."""
    text = read_text(path)
    try:
        try:
            entries = _flattened(_parse_toml(text))
        except tomllib.TOMLDecodeError:  # perhaps a word processor curled its quotes
            entries = _flattened(_parse_toml(text.translate(_QUOTES)))
    except (ValueError, RecursionError) as error:
        raise EuchreError(
            f"{named(path)} is not valid TOML: {printable(str(error))}. Lines are name = value."
        ) from None
    settings: dict[str, Any] = {}
    for key, value in entries:
        if key in settings:
            raise EuchreError(f"{named(path)} sets {quoted(key)} twice: keep one.")
        settings[key] = value
    version = settings.pop("format", 1)
    if version not in (*range(1, newest_format + 1), str(newest_format)):
        raise EuchreError(
            f"{named(path)} has format {quoted(version)}, and this release reads up to "
            f"{newest_format}: upgrade euchre-sim."
        )
    return settings


def paths_in(files: Iterable[PathLike | Sequence[PathLike]]) -> list[Any]:
    """Paths given one by one, or in lists."""
    return [path for file in files for path in (file if isinstance(file, list | tuple) else [file])]

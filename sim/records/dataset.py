"""A dataset's folder: its parts, and the manifest that says which of them are finished.

A part is written under a hidden name and then renamed, and only then added to the manifest. So a
run that is stopped at any moment leaves whole parts, and at most one that the manifest lacks, which
the next run writes again.
"""

import contextlib
import json
import os
import zlib
from pathlib import Path
from typing import Any

from ..model.errors import EuchreError, listed, quoted
from ..model.parse.texts import PathLike, named, read_text
from .output import DRAFT_SUFFIX, make_folder, replacing

DATASET_SUFFIX = ".parquet"
DATASET_FORMAT = 2
MANIFEST = "_manifest.json"  # pandas and pyarrow pass over names that start with _ or a dot
KEPT_POLICIES = "_policies.npz"
_LARGEST_MANIFEST = 1 << 28
_DRAFTS = f".*{DRAFT_SUFFIX}*"
_TAIL = 1 << 16  # bytes at the end of a part, where Parquet says what is in the rest


def part_name(number: int) -> str:
    return f"part-{number:07d}{DATASET_SUFFIX}"


class Dataset:
    """`parts` has the rows, bytes and checksum of each finished part, and `tally` their counts."""

    def __init__(self, path: PathLike, settings: dict[str, Any]) -> None:
        self.label, self.folder, self.settings = named(path), Path(path).expanduser(), settings
        self.parts: list[dict[str, int]] = []
        self.tally: dict[str, Any] = {}
        self.format = DATASET_FORMAT  # as it was found

    @classmethod
    def read(cls, path: PathLike) -> "Dataset":
        manifest = Path(path).expanduser() / MANIFEST
        if not os.path.lexists(manifest):
            raise EuchreError(
                f"{named(path)} is not a dataset, as it has no {MANIFEST}: check the path."
            )
        try:
            data = json.loads(read_text(manifest, _LARGEST_MANIFEST))
            if data["format"] > DATASET_FORMAT:
                raise EuchreError(
                    f"{named(path)} has dataset format {quoted(data['format'])}, and this release "
                    f"reads up to {DATASET_FORMAT}: upgrade euchre-sim."
                )
            dataset = cls(path, dict(data["settings"]))
            dataset.parts = [
                {key: int(part[key]) for key in ("rows", "bytes", *{"tail_crc32"} & {*part})}
                for part in data["parts"]
            ]
            dataset.tally, dataset.format = dict(data["tally"]), data["format"]
        except EuchreError:
            raise
        except (ValueError, LookupError, TypeError, ArithmeticError, RecursionError):
            raise cls(path, {}).damaged(MANIFEST) from None
        return dataset

    @classmethod
    def found_at(cls, path: PathLike) -> "Dataset | None":
        """None where one may be started: nothing is there but an empty folder, or our drafts."""
        folder = Path(path).expanduser()
        try:
            folder.parent.stat()
            used = os.path.lexists(folder) and {*folder.iterdir()} - {*folder.glob(_DRAFTS)}
        except OSError as error:
            raise EuchreError(
                f"Cannot use {named(path)} as a folder: {error.strerror}. Choose another path."
            ) from None
        return cls.read(path) if used else None

    def damaged(self, name: str) -> EuchreError:
        fix = "copy it again" if name == MANIFEST else "run its command again with --resume"
        return EuchreError(f"{self.label} is damaged in {name}: {fix}.")

    def check_settings(self, settings: dict[str, Any]) -> None:
        changed = [key for key, value in settings.items() if self.settings.get(key) != value]
        if changed:
            told = (f"{key} {quoted(self.settings.get(key))}" for key in changed)
            raise EuchreError(
                f"{self.label} was begun with other settings ({listed(told, 'and')}): give the "
                "same ones to go on, or another --out."
            )

    def path_of(self, number: int) -> Path:
        return self.folder / part_name(number)

    def _is_as_written(self, number: int) -> bool:
        part = self.parts[number]
        try:
            with self.path_of(number).open("rb") as file:
                size = file.seek(0, os.SEEK_END)
                file.seek(max(size - _TAIL, 0))
                tail = zlib.crc32(file.read())
        except OSError:
            return False
        return (size, tail) == (part["bytes"], part.get("tail_crc32", tail))

    def lost_parts(self) -> list[int]:
        """Those that were finished, and have since gone or changed."""
        return [number for number in range(len(self.parts)) if not self._is_as_written(number)]

    def check_no_strays(self, parts_in_all: int) -> None:
        """Any reader of the folder would take such a part's rows for this run's."""
        ours = range(parts_in_all)
        for path in sorted(self.folder.glob(f"part-{'[0-9]' * 7}{DATASET_SUFFIX}")):
            if int(path.stem.removeprefix("part-")) not in ours:
                raise EuchreError(
                    f"{self.label} holds {path.name}, from another run: move it away."
                )

    def _write(self, path: Path, content: Any) -> None:
        with replacing(path, [path.suffix], "Make room or mend that, then add --resume") as draft:
            draft.write_bytes(content)

    def _save(self) -> None:
        parts = [{"file": part_name(number)} | part for number, part in enumerate(self.parts)]
        data = {
            "format": DATASET_FORMAT,
            "settings": self.settings,
            "parts": parts,
            "tally": self.tally,
        }
        self._write(self.folder / MANIFEST, json.dumps(data).encode())

    def begin(self, empty_part: Any) -> None:
        """Until the first part is whole, an empty one lets any reader open the folder."""
        for draft in make_folder(self.folder).glob(_DRAFTS):
            with contextlib.suppress(OSError):
                draft.unlink()
        if not self.parts:
            self._save()
            self._write(self.path_of(0), empty_part)

    def put(self, number: int, content: Any, rows: int, tally: dict[str, Any]) -> None:
        """Add the next part, or mend an earlier one."""
        self._write(self.path_of(number), content)
        part = {"rows": rows, "bytes": len(content), "tail_crc32": zlib.crc32(content[-_TAIL:])}
        self.parts[number : number + 1], self.tally = [part], tally
        self._save()

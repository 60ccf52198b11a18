"""Trained numbers on disk: a zip of `.npy` arrays and one JSON header. Loading runs no code."""

import io
import json
import math
import zipfile
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ...compiling.structs import Array
from ...model.errors import PolicyError, quoted
from ...model.parse.texts import PathLike, named, read_bytes

ARCHIVE_SUFFIX = ".npz"
_HEADER = "header.json"
_LARGEST_FILE, _LARGEST_HEADER = 1 << 28, 1 << 20
Forms: TypeAlias = Mapping[str, tuple[type, tuple[int, ...] | None]]  # None for any shape


class ArchiveKind(NamedTuple):
    """What an archive holds, the format that we write, and each array's type and shape."""

    name: str
    format: int
    arrays: Forms
    earlier: Mapping[int, Forms] = {}  # by format, where the arrays had other shapes


def write_archive(
    path: PathLike,
    kind: ArchiveKind,
    arrays: Mapping[str, Array],
    settings: dict[str, Any],
    packed: bool = True,
) -> None:
    header = {"kind": kind.name, "format": kind.format, "settings": settings}
    method = zipfile.ZIP_DEFLATED if packed else zipfile.ZIP_STORED
    with zipfile.ZipFile(path, "w") as archive:  # a bare ZipInfo has no date: the bytes repeat
        archive.writestr(zipfile.ZipInfo(_HEADER), json.dumps(header, indent=1))
        for name, array in arrays.items():
            content = io.BytesIO()
            np.save(content, array)
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), content.getvalue(), method)


def _read_array(
    archive: zipfile.ZipFile, name: str, kind: type, wanted: tuple[int, ...] | None
) -> Array:
    with archive.open(f"{name}.npy") as file:
        np.lib.format.read_magic(file)
        shape, *rest = np.lib.format.read_array_header_1_0(file)
        fits = math.prod(shape) <= _LARGEST_FILE if wanted is None else shape == wanted
        if not fits or rest != [False, np.dtype(kind)]:
            raise ValueError(name)
        # One byte more than there should be, so that the end is reached and the checksum read.
        content = file.read(math.prod(shape) * np.dtype(kind).itemsize + 1)
    return np.frombuffer(content, kind).reshape(shape).copy()


def read_archive(path: PathLike, kind: ArchiveKind) -> tuple[dict[str, Array], dict[str, Any]]:
    content = io.BytesIO(read_bytes(path, _LARGEST_FILE))
    try:
        with zipfile.ZipFile(content) as archive, archive.open(_HEADER) as file:
            header = json.loads(file.read(_LARGEST_HEADER))
            if header["kind"] != kind.name:
                raise PolicyError(
                    f"{named(path)} is a {quoted(header['kind'])} file, and a {kind.name} file is "
                    "wanted here. Check the path."
                )
            if header["format"] > kind.format:
                raise PolicyError(
                    f"{named(path)} has {kind.name} format {quoted(header['format'])}, and this "
                    f"release reads up to {kind.format}: upgrade euchre-sim."
                )
            forms = kind.earlier.get(header["format"], kind.arrays)
            arrays = {name: _read_array(archive, name, *form) for name, form in forms.items()}
            return arrays, dict(header["settings"])
    except PolicyError:
        raise
    except Exception:  # zip, zlib, JSON and numpy each have their own
        raise PolicyError(
            f"{named(path)} is damaged, or is not a {kind.name} file: copy or make it again."
        ) from None

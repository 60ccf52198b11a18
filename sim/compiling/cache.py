"""Where compiled kernels are kept between runs.

numba notices an edit only in a kernel's own file, not in a helper inlined from another. So the
folder is named after everything that can change the machine code.
"""

import contextlib
import functools
import hashlib
import logging
import os
import pickle
import shutil
import sys
import tempfile
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

import numba
import platformdirs
from llvmlite import binding
from numba.core import caching
from numba.core.runtime import rtsys

from .linking import callees_of, load_callees

PACKAGE = Path(__file__).resolve().parent.parent
COMPILED_LAYERS = ("compiling", "engine", "model", "policies", "training")
KEPT_FOLDERS = 4
KEPT_SECONDS = 24 * 60 * 60


def fingerprint() -> str:
    """A name for this build of the kernels on this machine."""
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    machine = (sys.version, numba.__version__, binding.get_host_cpu_name(), settings)
    digest = hashlib.sha256(repr((str(PACKAGE), machine)).encode())
    for layer in COMPILED_LAYERS:
        for source in sorted((PACKAGE / layer).rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def _home() -> Path:
    chosen = os.environ.get("EUCHRE_SIM_CACHE")
    return Path(chosen) if chosen else platformdirs.user_cache_path("euchre-sim", appauthor=False)


def _prune(home: Path) -> None:
    builds = sorted(home.glob("kernels-*"), key=lambda build: build.stat().st_mtime, reverse=True)
    for build in builds[KEPT_FOLDERS:]:
        if time.time() - build.stat().st_mtime > KEPT_SECONDS:
            shutil.rmtree(build, ignore_errors=True)


@functools.cache
def folder() -> Path | None:
    """This build's folder, or None where nothing can be written."""
    try:
        build = _home() / f"kernels-{fingerprint()}"
        build.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=build).close()
        os.utime(build)
    except (OSError, RuntimeError):
        return None
    with contextlib.suppress(OSError):
        _prune(build.parent)
    return build


@functools.cache
def _announce() -> None:
    later = "Later runs reuse it." if folder() else "Set EUCHRE_SIM_CACHE to a folder to keep it."
    logging.getLogger("sim").warning(
        "Compiling the engine, which takes under half a minute. %s", later
    )


class _CheckedFiles(caching.IndexDataCacheFile):
    """Damaged machine code would crash, and so would another signature's, which two processes that
    compile at once can leave under one name."""

    def save(self, key: Any, data: Any) -> None:
        content = self._dump((key, data))
        super().save(key, (zlib.crc32(content), content))

    def load(self, key: Any) -> Any:
        checksum, content = super().load(key) or (None, b"")
        if checksum != zlib.crc32(content):
            return None
        saved_key, data = pickle.loads(content)
        return data if saved_key == key else None


class _InOurFolder:
    """What numba calls a locator. Ours leaves the user's own numba settings alone."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._module = function.__module__

    @classmethod
    def from_function(cls, function: Callable[..., Any], _: str) -> Self:
        return cls(function)

    def get_cache_path(self) -> str:
        return str(folder())

    def ensure_cache_path(self) -> None:
        Path(self.get_cache_path()).mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> int:
        return 0  # the folder's name stands for the source

    def get_disambiguator(self) -> str:
        return self._module


class _WithCallees(caching.CompileResultCacheImpl):
    _locator_classes = (_InOurFolder,)

    def reduce(self, compiled: Any) -> Any:
        return callees_of(compiled), super().reduce(compiled)

    def rebuild(self, target_context: Any, stored: Any) -> Any:
        load_callees(stored[0])
        return super().rebuild(target_context, stored[1])


class _Kept(caching.FunctionCache):
    """A disk cache whose failures cost a recompile and nothing more."""

    _impl_class = _WithCallees

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file.__class__ = _CheckedFiles

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            # The public method first imports all that numba can compile, a third of a warm start.
            rtsys.initialize(target_context)
            found = self._load_overload(sig, target_context)
        except Exception:  # a damaged pickle can raise anything
            found = None
            with contextlib.suppress(OSError):
                self.flush()
        if found is None:
            _announce()
        return found

    def save_overload(self, sig: Any, data: Any) -> None:
        with contextlib.suppress(OSError):
            super().save_overload(sig, data)


class _NotKept(caching.NullCache):
    def load_overload(self, sig: Any, target_context: Any) -> None:
        _announce()


def cache_for(function: Callable[..., Any]) -> Any:
    return _Kept(function) if folder() else _NotKept()


def is_still_to_keep(kernel: Any) -> bool:
    """Whether there is a folder for a kernel, and nothing of the kernel in it."""
    kept = folder() if hasattr(kernel, "py_func") else None
    return kept is not None and not any(kept.glob(f"*.{kernel.py_func.__name__}-*"))

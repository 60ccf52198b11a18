"""A condition, measure or key over views: an expression, or in Python a function."""

import abc
import ast
import contextlib
import functools
import inspect
import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeAlias

import numpy as np

from ..compiling.decorators import uncached
from ..compiling.freezing import Frozen, OwnLuckError
from ..compiling.structs import Array
from ..compiling.tuples import fields_of, gatherer_for, tuples_in
from ..compiling.user_code import CompileError, returned_by, source_of
from ..engine.classes.programs import run_program
from ..engine.game.cardsets import CardField
from .errors import EuchreError, printable, quoted, unknown
from .expressions import DEEPEST_EXPRESSION, LONGEST_EXPRESSION, Expression
from .programs import Program, Sort, all_of

FormulaLike: TypeAlias = str | Callable[[Any], Any]
Formulas: TypeAlias = FormulaLike | Collection[FormulaLike] | Mapping[str, FormulaLike] | None
MOST_FORMULAS = 16
_NAMED = re.compile(r"(?s)([^=<>!()]+)=(?![=<>])(.*)")
_SORTS = {bool: Sort.TRUTH, int: Sort.WHOLE, CardField: Sort.CARDS}


class Formula(abc.ABC):
    """`rows` are those that it reads, in a matrix with a column for each view."""

    def __init__(self, name: str, role: str, sort: Sort, rows: Collection[int]) -> None:
        self.name, self.role, self.sort, self.rows = name, role, sort, frozenset(rows)
        self.may_be_missing = False
        self.tree: ast.expr | None = None  # of an expression that goes by no name of its own

    @abc.abstractmethod
    def _run(self, fields: Array, among: Array) -> Array: ...

    def values(self, fields: Array, among: Array) -> Array:
        """For the views `among` those wanted, and 0 for the rest. Some may be `MISSING`."""
        values = self._run(fields, among)
        if np.isnan(total := values.sum()) or not (self.may_be_missing or np.isfinite(total)):
            raise self.refusal(
                "divides by zero, or grows too large, on some hands: leave those out with --where"
            )
        return values

    def refusal(self, why: str) -> EuchreError:
        return EuchreError(f"{self.role} {quoted(self.name)} {why}.")

    def conditions(self, view: type) -> list["Formula"]:
        """Those that it joins with `and`."""
        return [self]

    def may_hold(self, fields: Array, known: Collection[int]) -> Array:
        """False where the rows that are `known` are enough to rule a view out."""
        every = np.ones(fields.shape[1], bool)
        with contextlib.suppress(EuchreError):  # it may fail on views that never arise
            return self._run(fields, every) != 0 if self.rows <= {*known} else every
        return every


def _run(program: Program, fields: Array, among: Array) -> Array:
    return run_program(np.array(program.steps, float), 2 * DEEPEST_EXPRESSION + 4, fields, among)


class _Written(Formula):
    def __init__(self, name: str, role: str, expression: Expression) -> None:
        super().__init__(name, role, expression.program.sort, expression.program.rows)
        self._expression, self.may_be_missing = expression, expression.program.may_be_missing

    def _run(self, fields: Array, among: Array) -> Array:
        return _run(self._expression.program, fields, among)

    def conditions(self, view: type) -> list[Formula]:
        return [read_formula(text, view, self.role) for text, _ in self._expression.conditions]

    def may_hold(self, fields: Array, known: Collection[int]) -> Array:
        every = np.ones(fields.shape[1], bool)
        conditions = [each for _, each in self._expression.conditions if each.rows <= {*known}]
        return _run(all_of(conditions), fields, every) != 0 if conditions else every


@functools.lru_cache(256)
def _shared(*_: object) -> list[Any]:
    """A place for the loop of a function that is unchanged."""
    return []


def _loop_over(function: Any, view: type) -> Any:
    gather = gatherer_for(view)

    def run(fields: Array, among: Array) -> Array:
        values = np.zeros(len(among))
        for i in range(len(among)):
            if among[i]:
                values[i] = function(gather(fields, i))
        return values

    return uncached(run)


class _Function(Formula):
    """Compiled if it can be, and else run as it is."""

    def __init__(self, name: str, role: str, function: Callable[..., Any], view: type) -> None:
        super().__init__(name, role, Sort.REAL, range(len(fields_of(view))))
        self._function, self._view, self._loop = function, view, None
        if inspect.isfunction(plain := source_of(function) or function):
            try:
                self._compile(Frozen(plain))
            except OwnLuckError:
                raise self.refusal("draws random numbers, which a seed cannot repeat") from None
            except CompileError as error:
                if error.field:
                    why = unknown("field", error.field, fields_of(view))
                    raise EuchreError(f"{role} {quoted(name)}: {why}") from None
        if self._loop is None:
            self.sort = self._sort_returned()

    def _compile(self, frozen: Frozen) -> None:
        kept = _shared(frozen.key, self._view) if frozen.digest() else []
        if not kept:
            returned = returned_by(frozen.compiled, self._view)
            kept.append((frozen.compiled, returned, _loop_over(frozen.compiled, self._view)))
        self._function, returned, self._loop = kept[0]
        if not (returned.truth or returned.whole or returned.real):
            raise self.refusal(f"returns {returned.name}: return a number, or true or false")
        self.sort = Sort.TRUTH if returned.truth else Sort.WHOLE if returned.whole else Sort.REAL

    def _sort_returned(self) -> Sort:
        """By a trial on an empty view. A plain number will do for any."""
        with contextlib.suppress(Exception):
            blank = next(tuples_in(self._view, np.zeros((len(self.rows), 1), np.int32)))
            if isinstance(self._function(blank), bool | np.bool_):
                return Sort.TRUTH
        return Sort.REAL

    def __reduce__(self) -> tuple[Any, ...]:
        return _Function, (self.name, self.role, self._function, self._view)

    def _run(self, fields: Array, among: Array) -> Array:
        try:
            if self._loop is not None:
                return self._loop(fields, among)
            values, views = np.zeros(len(among)), tuples_in(self._view, fields[:, among])
            values[among] = [0.0 + self._function(view) for view in views]
        except Exception as error:
            raise self.refusal(f"raised {type(error).__name__} ({printable(str(error))})") from None
        if self.sort is Sort.TRUTH and not np.isin(values, (0, 1)).all():
            raise self.refusal("returns true or false on some hands, and numbers on others")
        return values


@functools.cache
def _fields(view: type) -> dict[str, tuple[int, Sort]]:
    kinds = enumerate(fields_of(view).items())
    return {name: (row, _SORTS[kind]) for row, (name, kind) in kinds if kind in _SORTS}


def read_formula(given: Any, view: type, role: str, name: str | None = None) -> Formula:
    if isinstance(given, str):
        expression = Expression(given, _fields(view), role)
        formula = _Written(name or given.strip(), role, expression)
        formula.tree = None if name else expression.tree
        return formula
    if not callable(given):
        raise EuchreError(f"{role} takes an expression or a function, not {quoted(given)}.")
    own = getattr(given, "__name__", type(given).__name__).replace("<lambda>", "your function")
    return _Function(name or own, role, given, view)


def read_named(given: Any, view: type, role: str, name: str | None = None) -> Formula:
    """What comes before a lone = is a name, unless it is a field set against a constant."""
    found = name is None and isinstance(given, str) and _NAMED.fullmatch(given)
    if found and found[1].strip():
        named = read_formula(found[2], view, role, found[1].strip())
        if named.rows or not {*re.findall(r"[\w.]+", found[1])} & {*fields_of(view)}:
            return named
    return read_formula(given, view, role, name)


def read_splits(given: Formulas, view: type) -> list[Formula]:
    """What `--by` gives, each once."""
    keys = [
        read_named(part, view, "--by", name)
        for name, each in named_formulas(given, "--by")
        for part in (split_at_commas(each) if isinstance(each, str) and not name else [each])
    ]
    named_formulas([key.name for key in keys], "--by")
    refuse_repeats([key.name for key in keys if key.tree is None], "--by")
    return [*{key.name: key for key in keys}.values()]


def named_formulas(given: Formulas, role: str) -> list[tuple[str | None, Any]]:
    """One, several, or several by name. Functions with no name of their own are numbered."""
    several = given if isinstance(given, Mapping | list | tuple) else [given] * (given is not None)
    if len(several) > MOST_FORMULAS:
        raise EuchreError(f"Give {role} at most {MOST_FORMULAS} times.")
    if isinstance(several, Mapping):
        return [(str(name), each) for name, each in several.items()]
    word = role.removeprefix("--")
    return [
        (f"{word} {place}" if getattr(each, "__name__", "") == "<lambda>" else None, each)
        for place, each in enumerate(several, 1)
    ]


def split_at_commas(text: str) -> list[str]:
    """Those outside brackets. A text that is too long is left for its reader to refuse."""
    if len(text) > LONGEST_EXPRESSION:
        return [text]
    parts, depth = [""], 0
    for letter in text:
        depth += (letter == "(") - (letter == ")")
        if letter == "," and not depth:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts if part.strip()]


def refuse_repeats(names: list[str], role: str) -> None:
    for place, name in enumerate(names):
        if name in names[:place]:
            raise EuchreError(f"{role} has the name {quoted(name)} twice: give each its own.")


def rows_read(*formulas: Formula | None) -> Array:
    return np.array(sorted({row for each in formulas if each for row in each.rows}), np.int64)

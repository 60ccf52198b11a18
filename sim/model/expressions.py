"""Reading an expression into a program for the engine. It is never given to Python to run."""

import ast
import difflib
import itertools
import re
import unicodedata
from collections.abc import Mapping
from typing import Any, NoReturn

from ..engine.classes import programs
from ..engine.classes.programs import AND, COMPARE, EQUAL, FIELD, KNOWN_IF, LESS, MORE, OR, SUBTRACT
from ..engine.game import cardsets
from ..engine.game.order import TRICKS
from .errors import EuchreError, listed, printable, quoted
from .programs import (
    Program,
    Sort,
    card_for,
    common_sort,
    constant,
    entry_for,
    is_so,
    joined,
    worked,
)
from .seats import SEATS

LONGEST_EXPRESSION, DEEPEST_EXPRESSION, _MOST_STEPS = 1000, 50, 4000
_SHOWN = 40  # characters each side of a fault
_AS_TYPED = str.maketrans({"≥": ">=", "≤": "<=", "≠": "!=", "−": "-", "–": "-", "×": "*"})
_ALLOWED = "Use names, numbers, comparisons, arithmetic, &, |, ~, and, or and not."
_EACH_ITS_OWN = "Write each test in full, as trumps == 2 or trumps == 3."
_SLIPS = {
    r"=<": "write <=",
    r"=>": "write >=",
    r"&&": "write and",
    r"\|\|": "write or",
    r"!(?!=)": "write not",
    r"[^\w\s.,()<>=!+\-*/%&|~]": "that is not allowed",
}


# Of a finished hand: these are missing from a throw-in, as they are from its row.
_OF_A_CALL = ("round", "alone", "tricks")
_SETS = (
    "ACES BOWERS GREEN JACKS JOKER KINGS LEFT NEXT NINES QUEENS RIGHT SIDE TENS TRUMP TURNED_DOWN"
)
_CONSTANTS = {name: getattr(cardsets, name) for name in _SETS.split()}
_OF_SETS = {
    "count": programs.COUNT,
    "highest": programs.HIGHEST,
    "lowest": programs.LOWEST,
    "singletons": programs.SINGLETONS,
    "suit_of": programs.SUIT_OF,
    "above": programs.ABOVE,
}
_FUNCTIONS = dict.fromkeys((*_OF_SETS, "some"), 1) | {"above": 2, "when": 2, "either": 0}
_OF_THE_PLAY = {"card_at": 2, "cards_of": 1, "leader": 1}  # a `PlayView`'s methods
_ARITHMETIC = {
    ast.Add: programs.ADD,
    ast.Sub: SUBTRACT,
    ast.Mult: programs.MULTIPLY,
    ast.Div: programs.DIVIDE,
    ast.FloorDiv: programs.FLOOR,
    ast.Mod: programs.REMAINDER,
    ast.Pow: programs.POWER,
}
_COMPARISONS = {
    ast.Lt: LESS,
    ast.LtE: LESS | EQUAL,
    ast.Eq: EQUAL,
    ast.NotEq: LESS | MORE,
    ast.GtE: MORE | EQUAL,
    ast.Gt: MORE,
}


class Expression:
    """`fields` gives each name its row and its sort. `role` is the flag, for messages."""

    def __init__(self, text: str, fields: Mapping[str, tuple[int, Sort]], role: str) -> None:
        if len(text) > LONGEST_EXPRESSION:
            raise EuchreError(f"{role} is too long: give at most {LONGEST_EXPRESSION} characters.")
        typed = " ".join(unicodedata.normalize("NFKC", text).translate(_AS_TYPED).split())
        self._text = re.sub(r"(?<![=!<>])=(?![=<>])", "==", typed)
        self._fields, self._role = fields, role
        self._functions = _FUNCTIONS | (_OF_THE_PLAY if "leaders" in fields else {})
        self._programs: dict[ast.expr, Program] = {}
        self.tree = self._parsed()
        self.program = self._read(self.tree, 1)
        self.conditions = self._conditions(self.tree)  # all are true wherever the whole is

    def _refuse(self, start: int, end: int, why: str, advice: str = "") -> NoReturn:
        before, after = self._text[max(start - _SHOWN, 0) : start], self._text[start:][: 2 * _SHOWN]
        mark = " " * len(printable(before)) + "^" * max(1, min(end - start, 2 * _SHOWN))
        lines = [f"Cannot read {self._role}: {why}", f"  {printable(before + after)}", f"  {mark}"]
        raise EuchreError("\n".join([*lines, advice or self._names()]))

    def _refuse_at(self, node: ast.expr, why: str, advice: str = "") -> NoReturn:
        self._refuse(node.col_offset, node.end_col_offset or 0, why, advice)

    def _names(self) -> str:
        parts = [name.partition(".") for name in self._fields]
        owners, owned = ([*dict.fromkeys(p[end] for p in parts if p[1])] for end in (0, 2))
        plain = listed((name for name in self._fields if "." not in name), "and")
        each = f" Each of {listed(owners, 'and')} has .{', .'.join(owned)}." if owners else ""
        return (
            f"The fields are {plain}.{each} The sets are {listed(_CONSTANTS, 'and')}. "
            f"The functions are {listed(sorted(self._functions), 'and')}."
        )

    def _too_deep(self) -> NoReturn:
        raise EuchreError(
            f"{self._role} is nested too deeply: give at most {DEEPEST_EXPRESSION} levels."
        )

    def _parsed(self) -> ast.expr:
        for pattern, fix in _SLIPS.items():
            if found := re.search(pattern, self._text, re.ASCII):
                self._refuse(*found.span(), f"{fix}.", f"{_ALLOWED} {self._names()}")
        brackets = itertools.accumulate((each == "(") - (each == ")") for each in self._text)
        if max(brackets, default=0) > DEEPEST_EXPRESSION:
            self._too_deep()
        try:
            return ast.parse(self._text, mode="eval").body
        except SyntaxError as error:
            place = (error.offset or len(self._text) + 1) - 1
            self._refuse(place, place, f"{error.msg.partition('. ')[0]}.")
        except (MemoryError, RecursionError):
            self._too_deep()

    def _conditions(self, node: ast.expr) -> list[tuple[str, Program]]:
        program = self._read(node, 1)
        match node:
            case ast.BoolOp(op=ast.And(), values=parts):
                return [each for part in parts for each in self._conditions(part)]
            case ast.BinOp(op=ast.BitAnd()) if program.sort is Sort.TRUTH:
                return self._conditions(node.left) + self._conditions(node.right)
        return [(ast.unparse(node), program)]

    def _read(self, node: ast.expr, depth: int) -> Program:
        if depth > DEEPEST_EXPRESSION:
            self._too_deep()
        program = self._programs[node] = self._step(node, depth + 1)
        if len(program.steps) > _MOST_STEPS:
            self._too_deep()
        return program

    def _step(self, node: ast.expr, depth: int) -> Program:
        def read(*nodes: ast.expr) -> list[Program]:
            return [self._read(each, depth) for each in nodes]

        match node:
            case ast.Constant(value=bool() | int() | float() as value) if abs(value) <= 1 << 53:
                return constant(
                    value, {bool: Sort.TRUTH, int: Sort.WHOLE}.get(type(value), Sort.REAL)
                )
            case ast.Name() | ast.Attribute(value=ast.Name()):
                return self._named(node)
            case ast.BoolOp():
                self._check_choices(node, parts := read(*node.values))
                return joined(
                    AND if isinstance(node.op, ast.And) else OR, parts, common_sort(parts)
                )
            case ast.UnaryOp():
                return self._unary(node, *read(node.operand))
            case ast.BinOp(op=ast.BitAnd() | ast.BitOr()):
                return self._of_bits(node, read(node.left, node.right))
            case ast.BinOp() if operation := _ARITHMETIC.get(type(node.op)):
                parts = read(node.left, node.right)
                real = (
                    operation in (programs.DIVIDE, programs.POWER)
                    or common_sort(parts) is Sort.REAL
                )
                return joined(operation, parts, Sort.REAL if real else Sort.WHOLE)
            case ast.Compare() if all(type(each) in _COMPARISONS for each in node.ops):
                return self._compared(node, read(node.left, *node.comparators))
            case ast.Call(func=ast.Name() | ast.Attribute(value=ast.Name()), keywords=[]):
                if (name := ast.unparse(node.func).removeprefix("view.")) not in self._functions:
                    self._refuse_at(node.func, f"unknown function {quoted(name)}.")
                return self._called(node, name, read(*node.args))
        self._refuse_at(node, "that is not allowed.", f"{_ALLOWED} {self._names()}")

    def _named(self, node: ast.expr) -> Program:
        name = ast.unparse(node).removeprefix("view.")
        if name in self._fields:
            row, sort = self._fields[name]
            played, kind = self._fields.get("played", (0, None))
            missing = name in _OF_A_CALL and kind is Sort.TRUTH
            return Program(((FIELD, row), *((FIELD, played), (KNOWN_IF, 0)) * missing), sort)
        if name in _CONSTANTS:
            return constant(_CONSTANTS[name], Sort.CARDS)
        known = [*self._fields, *_CONSTANTS, "True", "False"]
        alike = difflib.get_close_matches(name, known, 1)
        alike += [each for each in known if each.lower() == name.lower() and each not in alike]
        hint = f" Did you mean {listed(map(quoted, alike))}?" if alike else ""
        self._refuse_at(node, f"unknown name {quoted(name)}.{hint}")

    def _unary(self, node: ast.UnaryOp, part: Program) -> Program:
        flips = isinstance(node.op, ast.Invert)
        if isinstance(node.op, ast.Not) or flips and part.sort is Sort.TRUTH:
            return is_so(part, False)
        if flips and part.sort is Sort.REAL:
            self._refuse_at(node, "~ takes a set of cards, or true or false.")
        if isinstance(node.op, ast.UAdd):
            return part
        sort = Sort.WHOLE if part.sort is not Sort.REAL and not flips else part.sort
        return joined(SUBTRACT, [constant(-flips), part], sort)

    def _of_bits(self, node: ast.BinOp, parts: list[Program]) -> Program:
        sorts = {part.sort for part in parts}
        if Sort.REAL in sorts or Sort.TRUTH in sorts and len(sorts) > 1:
            self._refuse_unbracketed(node)
        operation = programs.BOTH if isinstance(node.op, ast.BitAnd) else programs.UNION
        return joined(operation, parts, Sort.CARDS if Sort.CARDS in sorts else common_sort(parts))

    def _refuse_unbracketed(self, node: ast.expr) -> NoReturn:
        self._refuse_at(
            node,
            "& and | join two sets of cards, or two conditions, and are done before comparisons.",
            "Write and or or, as trumps >= 3 and side_aces >= 1, or put each in brackets.",
        )

    def _joined_by_bits(self, node: ast.expr) -> list[Program]:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitAnd | ast.BitOr):
            return self._joined_by_bits(node.left) + self._joined_by_bits(node.right)
        return [self._programs[node]]

    def _check_bits(self, side: ast.expr) -> None:
        """`trumps >= 3 & side_aces` would compare the trumps with `3 & side_aces`."""
        if not (isinstance(side, ast.BinOp) and isinstance(side.op, ast.BitAnd | ast.BitOr)):
            return
        parts = self._joined_by_bits(side)
        if all(part.sort is Sort.WHOLE and not part.rows for part in parts):
            self._refuse_at(side, "each value needs a comparison of its own.", _EACH_ITS_OWN)
        before, after = self._text[: side.col_offset], self._text[side.end_col_offset :]
        bracketed = before.rstrip().endswith("(") and after.lstrip().startswith(")")
        if not bracketed and any(part.sort is not Sort.CARDS for part in parts):
            self._refuse_unbracketed(side)

    def _check_choices(self, node: ast.BoolOp, parts: list[Program]) -> None:
        """In `trumps == 2 or 3`, the 3 would stand alone, and always be true."""
        for place, (value, part) in enumerate(zip(node.values, parts, strict=True)):
            follows_a_test = place and parts[place - 1].sort is Sort.TRUTH
            is_default = isinstance(node.op, ast.And) or not follows_a_test
            is_a_value = self._role != "--where" and place == len(parts) - 1 and is_default
            if not part.rows and part.sort is not Sort.TRUTH and not is_a_value:
                self._refuse_at(value, "that is the same on every hand.", _EACH_ITS_OWN)

    def _compared(self, node: ast.Compare, parts: list[Program]) -> Program:
        for side in (node.left, *node.comparators):
            self._check_bits(side)
        pairs = zip(node.ops, itertools.pairwise(parts), strict=True)
        links = [joined(COMPARE, [*two], Sort.TRUTH, _COMPARISONS[type(op)]) for op, two in pairs]
        return joined(AND, links, Sort.TRUTH)

    def _of_the_play(self, node: ast.Call, name: str, parts: list[Program]) -> Program:
        def field(name: str) -> Program:
            return Program(((FIELD, self._fields[name][0]),), Sort.WHOLE)

        if any(part.sort is not Sort.WHOLE for part in parts):
            self._refuse_at(node, f"{name} takes numbers, as card_at(1, seat) or leader(2).")
        if name == "leader":
            return entry_for(field("leaders"), parts[0])
        by_seat = [
            worked(worked(parts[-1], COMPARE, seat), programs.MULTIPLY, field(f"plays{seat}"))
            for seat in SEATS
        ]
        plays = joined(programs.ADD, by_seat, Sort.WHOLE)
        tricks: list[Any] = parts[:-1] or [*range(1, TRICKS + 1)]
        return joined(programs.UNION, [card_for(plays, trick) for trick in tricks], Sort.CARDS)

    def _called(self, node: ast.Call, name: str, parts: list[Program]) -> Program:
        if not parts or self._functions[name] not in (0, len(parts)):
            wanted = ("one argument or more", "one argument", "two arguments")
            self._refuse_at(node, f"{name} takes {wanted[self._functions[name]]}.")
        if name in _OF_THE_PLAY:
            return self._of_the_play(node, name, parts)
        if name == "some":
            return is_so(parts[0])
        if name == "when":
            return joined(AND, [is_so(parts[0]), parts[1]], parts[1].sort)
        if name == "either":
            return joined(OR, parts, common_sort(parts))
        if any(part.sort in (Sort.TRUTH, Sort.REAL) for part in parts):
            self._refuse_at(node, f"{name} takes a set of cards, such as hand & TRUMP.")
        steps = (*itertools.chain(*(part.steps for part in parts)), (_OF_SETS[name], 0))
        return Program(steps, Sort.WHOLE if name == "count" else Sort.CARDS)

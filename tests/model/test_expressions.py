import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sim import BidView, EuchreError, cardsets
from sim.compiling.tuples import fields_of
from sim.model.expressions import DEEPEST_EXPRESSION, LONGEST_EXPRESSION
from sim.model.formulas import read_formula

NAMES = [*fields_of(BidView)]
FIELDS = np.zeros((len(NAMES), 40), np.int32)
DRAW = np.random.default_rng(1)
for name, most in {"trumps": 6, "side_aces": 4, "right": 2, "hand": 1 << 31}.items():
    FIELDS[NAMES.index(name)] = DRAW.integers(most, size=40)
FIELDS[NAMES.index("hand")] &= cardsets.TRUMP | cardsets.SIDE


def values(text):
    return read_formula(text, BidView, "--where").values(FIELDS, np.ones(40, bool)).tolist()


def in_python(text):
    views = (dict(zip(NAMES, column, strict=True)) for column in FIELDS.T.tolist())
    return [eval(text, dict(vars(cardsets)), view) for view in views]


def joined(parts, signs):
    return st.tuples(parts, st.sampled_from(signs.split()), parts).map(lambda p: f"({' '.join(p)})")


sets = st.recursive(
    st.sampled_from(["hand", "TRUMP", "ACES", "NEXT"]),
    lambda inner: (
        joined(inner, "& |")
        | st.tuples(st.sampled_from(["highest", "lowest", "suit_of", "singletons"]), inner).map(
            lambda pair: "{}({})".format(*pair)
        )
        | inner.map("(hand & ~{})".format)
    ),
    max_leaves=4,
)
numbers = st.recursive(
    st.sampled_from(["trumps", "side_aces", "right", "2", "0.5"]) | sets.map("count({})".format),
    lambda inner: (
        joined(inner, "+ - * < <= == != > and or")
        | inner.map("(not {})".format)
        | inner.map("(-{} // 2 % 3)".format)
        | inner.map("(1 < {} <= 3)".format)
    ),
    max_leaves=6,
)


@given(numbers | sets)
def test_an_expression_means_what_it_does_in_python(text):
    assert values(text) == in_python(text)


def test_one_pasted_from_a_forum_reads_as_a_clean_one():
    assert values(" trumps\u00a0≥ 2\nand view.right ") == values("trumps >= 2 and right")


@pytest.mark.parametrize(
    ("text", "marked", "told"),
    [
        ("trumps > 1 and sideaces", "sideaces", "Did you mean 'side_aces'"),
        ("trumps =< 2", "=<", "write <="),
        ("right && left", "&&", "write and"),
        ("max(trumps, 2)", "max", "unknown function"),
        ("__import__('os')", "'", "not allowed"),
        ("hand.real.imag", "hand.real.imag", "not allowed"),
        ("1 if right else 2", "1 if right else 2", "not allowed"),
        ("count(hand, hand)", "count(hand, hand)", "one argument"),
        ("trumps == 2 & side_aces == 1", "2 & side_aces", "brackets"),
    ],
)
def test_a_bad_one_is_refused_with_its_place_marked(text, marked, told):
    with pytest.raises(EuchreError, match=told) as refusal:
        values(text)
    _, shown, marks, advice = str(refusal.value).splitlines()
    assert "".join(a for a, b in zip(shown, marks, strict=False) if b == "^") == marked
    assert "side_aces" in advice or "brackets" in advice


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("1+" * LONGEST_EXPRESSION + "1", "too long"),
        ("(" * 400 + "1" + ")" * 400, "too deeply"),
        ("-" * (DEEPEST_EXPRESSION + 1) + "1", "too deeply"),
        ("1<(" * 30 + "1" + ")<2" * 30, "too deeply"),
    ],
)
def test_one_past_a_limit_is_refused(text, told):
    with pytest.raises(EuchreError, match=told):
        values(text)


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("trumps>=3 & side_aces", "trumps >= 3 and side_aces >= 1"),
        ("trumps | side_aces == 2", "in brackets"),
        ("hand & TRUMP > 0 & hand & ACES", "in brackets"),
        ("trumps==2|3", "trumps == 2 or trumps == 3"),
        ("trumps==(2|3)", "trumps == 2 or trumps == 3"),
        ("trumps==2 or 3", "trumps == 2 or trumps == 3"),
        ("trumps==(2 or 3)", "trumps == 2 or trumps == 3"),
        ("hand & RIGHT or LEFT", "in full"),
        ("trumps => 2", "write >="),
    ],
)
def test_a_slip_that_python_would_read_another_way_is_refused(text, fix):
    with pytest.raises(EuchreError, match=fix):
        values(text)


def test_a_lone_equals_sign_compares():
    assert values("trumps=2 and side_aces = 1") == values("trumps == 2 and side_aces == 1")
    assert values("(trumps & 1) = 1") == values("trumps % 2 == 1")

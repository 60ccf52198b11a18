import pytest

from sim import EuchreError
from sim.model.parse.numbers import read_count, read_seat, read_seed


@pytest.mark.parametrize(
    "given", ["1000000", "1_000_000", "1,000,000", "1e6", "1M", "1000k", "0.001b", 1e6, 10**6]
)
def test_counts(given):
    assert read_count(given, "hands") == 1_000_000


@pytest.mark.parametrize(
    "given", ["0", "-5", "1.5", "1,5", "1.000", "lots", "", "1e99", "nan", True, float("inf")]
)
def test_impossible_or_ambiguous_counts_are_refused(given):
    with pytest.raises(EuchreError, match="(?i)hands"):
        read_count(given, "hands")


def test_seats():
    typed = (1, "S2", "third", "Eldest", "dealer", "seat 4", "second seat", 2.0, "3E+00")
    assert [read_seat(seat) for seat in typed] == [1, 2, 3, 1, 4, 4, 2, 2, 3]
    for seat in (0, 5, "deeler"):
        with pytest.raises(EuchreError, match="dealer"):
            read_seat(seat)


def test_a_seed_of_zero_is_a_seed_and_none_draws_one():
    assert (read_seed(0), read_seed(str(2**63 - 1))) == (0, 2**63 - 1)
    assert len({read_seed(None) for _ in range(5)}) > 1

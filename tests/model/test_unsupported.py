import pytest

from sim import EuchreError, advise
from sim.model.parse.rules import read_rules


@pytest.mark.parametrize(
    ("asked", "told"),
    [
        ({"rules": "joker"}, "knows of a joker"),
        ({"rules": "stick,nt"}, "knows of no-trump"),
        ({"rules": "partners_best=yes"}, "knows of partner's best"),
        ({"rules": "donate"}, "write 'order'"),
        ({"bids": "p p p p nt"}, "knows of no-trump"),
        ({"bids": "p p p p no trump"}, "knows of no-trump"),
        ({"bids": "donate"}, "write 'order'"),
    ],
)
def test_what_we_know_of_but_lack_is_told_so(asked, told):
    with pytest.raises(EuchreError, match=told) as refusal:
        advise("Jh Jd Ah 9c Ts", "9h", 1, **asked)
    assert "Did you mean" not in str(refusal.value)


def test_so_it_is_in_a_file(tmp_path):
    (tmp_path / "rules.toml").write_text("joker = true")
    with pytest.raises(EuchreError, match="knows of a joker"):
        read_rules(tmp_path / "rules.toml")

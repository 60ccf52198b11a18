import pytest

from sim import EuchreError, advise
from sim.model.parse.rules import read_rules


@pytest.mark.parametrize(
    ("asked", "told"),
    [
        ({"rules": "deck=32"}, "knows of a larger deck"),
        ({"rules": "stick,three-handed"}, "knows of another number of players"),
        ({"rules": "benny,no-trump"}, "joker.* no-trump"),
        ({"rules": "donate"}, "write 'order'"),
        ({"bids": "p p p p no trump"}, "--rules no-trump"),
        ({"bids": "p p p p nt low", "rules": "no-trump"}, "knows of low no-trump"),
        ({"bids": "donate"}, "write 'order'"),
    ],
)
def test_what_we_know_of_but_lack_is_told_so(asked, told):
    with pytest.raises(EuchreError, match=told) as refusal:
        advise("Jh Jd Ah 9c Ts", "9h", 1, **asked)
    assert "Did you mean" not in str(refusal.value)


def test_so_it_is_in_a_file(tmp_path):
    (tmp_path / "rules.toml").write_text("players = 3")
    with pytest.raises(EuchreError, match="knows of another number"):
        read_rules(tmp_path / "rules.toml")

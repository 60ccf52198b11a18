import pytest
from hypothesis import given

from sim import EuchreError, Rules
from sim.model.parse.rules import read_rules
from tests.strategies import ANY_RULES


@given(ANY_RULES)
def test_rules_read_back_from_their_words(rules):
    assert read_rules(str(rules)) == read_rules(str(rules).upper().replace(",", " , ")) == rules


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_rules_file_saved_on_windows(tmp_path, encoding):
    text = "# café rules\r\nStick_The_Dealer = True\r\nlone-euchre = 4\r\nloner_lead = “Loner”\r\n"
    (tmp_path / "house.TOML").write_bytes(text.encode(encoding))
    expected = Rules(stick_the_dealer=True, lone_euchre=4, loner_lead="loner")
    assert read_rules(str(tmp_path / "house.TOML")) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("stik", "Did you mean 'stick'"),
        ("stick,redeal", "contradict"),
        ("target=10,target=11", "contradict"),
        ("lone-euchre=5", "2, 3 or 4"),
        ("target=0", "from 1 to 100"),
        ("target", "from 1 to 100"),
        ("loner-lead=me", "dealer or loner"),
        ("missing.toml", "Cannot read missing.toml"),
    ],
)
def test_bad_rules(text, message):
    with pytest.raises(EuchreError, match=message):
        read_rules(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("stick_dealer = true", "Did you mean 'stick_the_dealer'"),
        ("format = 2", "upgrade"),
        ("", "no rule"),
        ("a =\n", "line 1"),
    ],
)
def test_bad_rules_files(tmp_path, text, message):
    (tmp_path / "house.toml").write_text(text)
    with pytest.raises(EuchreError, match=f"house.toml.*{message}"):
        read_rules(tmp_path / "house.toml")


def test_the_class_checks_its_fields_too():
    with pytest.raises(EuchreError, match="true or false"):
        Rules(stick_the_dealer="no")

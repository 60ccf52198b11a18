import pandas as pd
import pytest

from sim import EuchreError, advise

QUICK = {"deals": 200, "seed": 1, "player": "basic"}
PLAIN = """hand,up,seat,round,bids,played
Jh Jd Ah 9c Ts,9h,1,,,
Jd Qd Ac 9c Ts,9h,2,2,,
Jd Qd Ac 9c Ts,9h,2,,order,Kc
"""


def figures(answers):
    return answers.frame[["option", "points"]].values.tolist()


def from_text(tmp_path, text, encoding="utf-8", **settings):
    (tmp_path / "hands.csv").write_bytes(text.encode(encoding))
    return advise(file=tmp_path / "hands.csv", **QUICK | settings)


def test_each_row_is_answered_as_it_would_be_alone(tmp_path):
    answers = from_text(tmp_path, PLAIN)
    alone = advise("Jd Qd Ac 9c Ts", "9h", 2, bids="order", played="Kc", **QUICK)
    assert answers.answers[4].to_dict() == alone.to_dict() | {"robust": []}
    assert answers.frame.groupby("line").size().to_dict() == {2: 3, 3: 7, 4: 2}
    assert figures(advise(pd.read_csv(tmp_path / "hands.csv"), **QUICK)) == figures(answers)


def test_the_plot_names_each_hand_or_counts_the_answers(tmp_path):
    (each,) = from_text(tmp_path, PLAIN).plot().axes
    first, _, last = (label.get_text() for label in each.get_yticklabels())
    assert first.startswith("2. J♥ J♦ A♥") and first.endswith("9♥ up")
    assert last.startswith("4. J♦") and last.endswith("hearts called, trick 1")

    many = "hand,up,seat\n" + "Jh Jd Ah Kh Qh,9h,1\n" * 20 + "9s Ts 9c Tc Qd,9h,3\n" * 11
    (counts,) = from_text(tmp_path, many).plot().axes
    assert [label.get_text() for label in counts.get_yticklabels()] == ["Go alone", "Pass"]
    assert [label.get_text() for label in counts.texts] == ["20", "11"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (PLAIN.replace(",", ";").replace("\n", "\r\n"), "utf-8-sig"),
        (PLAIN.replace(",", "\t"), "utf-16"),
        ("Tuesday's hands, café,,\n\n" + PLAIN.upper().replace("\n", "\n,,,,,\n"), "cp1252"),
        ("sep=;\n" + PLAIN.replace(",", " ; ").replace("up", "Up card"), "utf-8"),
        (PLAIN.replace("Jh Jd Ah 9c Ts", '"J♥, J♦, A♥, 9♣, 10♠"').replace(",1,", ",1.0,"), "utf-8"),
    ],
)
def test_files_saved_from_a_spreadsheet(tmp_path, text, encoding):
    assert figures(from_text(tmp_path, text, encoding)) == figures(from_text(tmp_path, PLAIN))


def test_bad_rows_are_named_by_line_and_the_rest_answered(tmp_path):
    text = "Title\nhand,up,seat\n\nJh Jd,9h,1\nJh Jd Ah 9c Ts,9h,1\n"
    text += "Jh,Jd,Ah,9c,Ts,9h,1\nJh Jd Ah 9c Ts,,1\n"
    answers = from_text(tmp_path, text)
    assert list(answers.answers) == [5]
    assert [(line, error[:18]) for line, error in answers.errors.items()] == [
        (4, "The hand has two c"),
        (6, "It has more cells "),
        (7, "It has no up: fill"),
    ]
    assert answers.frame.error.notna().sum() == 3


def test_flags_fill_in_and_the_score_can_be_in_two_columns(tmp_path):
    answers = from_text(tmp_path, "hand,us,them,points\nJh Jd Ah 9c Ts,0,9,mine\n", up="9h", seat=1)
    assert answers.answers[2].to_dict() == advise(
        "Jh Jd Ah 9c Ts", "9h", 1, score="0-9", **QUICK
    ).to_dict() | {"robust": []}
    assert set(answers.frame.your_points) == {"mine"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no header"),
        ("hand,up,seat\n", "no positions"),
        ("hand,up\nJh,9h", "no column for seat"),
        ("hand,up,seat,bid\nJh,9h,1,p", "Did you mean 'bids'"),
        ("hand,up,seat,Hand\nJh,9h,1,p", "two 'hand' columns"),
        ("PK\x03\x04", "save the sheet as CSV"),
    ],
)
def test_a_file_that_cannot_be_used_at_all(tmp_path, text, message):
    with pytest.raises(EuchreError, match=message):
        from_text(tmp_path, text)


def test_a_bad_row_whose_id_starts_with_a_hash_is_named(tmp_path):
    text = "id,hand,up,seat\n#1,Jh Jd Ah 9c Ts,9h,1\n#2,Jh Jd Ah 9c,9h,1\n"
    answers = from_text(tmp_path, text + "# from, last, night\n#3,x,y,z\n")
    assert ([*answers.answers], [*answers.errors]) == ([2], [3, 5])


def test_a_row_may_have_its_own_rules_and_table(tmp_path):
    rows = ("stick,casual", ",", '"stick,canadian",12', "stuck,", ",clubb", ",a.py")
    text = "hand,up,seat,round,rules,table\n" + "".join(
        f"Jh Qh Ac 9c Ts,9d,4,2,{r}\n" for r in rows
    )
    answers = from_text(tmp_path, text, table="strong")
    assert [(str(a.rules), a.bidders[0]) for a in answers.answers.values()] == [
        ("stick", "casual"),
        ("redeal", "solved"),
        ("stick,canadian", "solved"),
    ]
    alone = advise("Jh Qh Ac 9c Ts", "9d", 4, round=2, rules="stick", table="casual", **QUICK)
    assert answers.answers[2].options == alone.options
    assert [error.split()[1] for error in answers.errors.values()] == ["rule", "table", "row"]


@pytest.mark.parametrize("heading", ["Hands left", "Hands_Left", "hands-left"])
def test_ordinary_headings_are_not_taken_for_slips(heading, tmp_path):
    text = f"Hand #,player,scorer,theme,hand,up,seat,score,{heading}\n"
    answers = from_text(
        tmp_path, text + "1,Ann,Bob,loners,Jh Jd Ah 9c Ts,9h,1,3-2,1\n", rules="hands=4"
    )
    assert answers.answers[2].to_dict()["position"]["hands_left"] == 1
    assert {*answers.frame.player, *answers.frame["Hand #"]} == {"Ann", "1"}

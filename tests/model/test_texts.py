import pytest

from sim.model.parse.texts import decoded, read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("note", ["", "€5", "José’s “best”", "Müller"])
@pytest.mark.parametrize("rows", [0, 20_000])
def test_a_file_reads_the_same_however_it_was_saved(encoding, note, rows, tmp_path):
    text = "hand,up,note\n" + "Ac 9h Ts,9d,\n" * rows + f"Jh Jd Ah,9h,{note}\n"
    (tmp_path / "file").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_text(tmp_path / "file") == text


def test_a_short_file_may_end_in_ctrl_z():
    for encoding in ("utf-8", "utf-16"):
        assert decoded("hands=8\r\n\x1a".encode(encoding), "a.toml") == "hands=8\n"

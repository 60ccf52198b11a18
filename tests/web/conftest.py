import pytest

from tests.serving import serving


@pytest.fixture(scope="package")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    (folder / "mine.toml").write_text("[trump]\nright = 9\n[call]\nround_one = 9\nround_two = 9\n")
    flags = ["--bidder", str(folder / "mine.toml"), "--allow-host", "euchre.example"]
    with serving(folder, *flags) as client:
        yield client

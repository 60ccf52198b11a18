import concurrent.futures
import contextlib
import json
import signal
import socket
import sqlite3
import sys
import time
from pathlib import Path

import httpx
import pytest

import sim
from sim.web import limits
from tests.serving import Seat, serving

RECORD = Path(__file__).parents[1] / "promises" / "stored" / "practice.egn"
HAND = {"hand": "Jh Qh Ac 9c Ts", "up": "9h", "seat": 1}
BASIC = {"player": "basic", "seed": 1}
ASKED = {
    "advise": HAND | {"deals": 500, "score": [3, 4], "bidder": "bold,guide"},
    "study": {
        "seat": 1,
        "bids": "order",
        "try_": ["lowest(hand)"],
        "table": ["bold", "guide"],
        "deals": 500,
    },
    "chart": {"seat": 2, "up": "J", "deals": 5000},
    "simulate": {"hands": "2k", "measure": {"a": "tricks"}, "give": {"1": "Jh"}, "by": "seat"},
    "compare": {"first": "stick", "second": "redeal", "games": 50, "rules": "canadian"},
}
LIVE = {"accept": "application/x-ndjson"}


def refused(reply, status=400):
    assert reply.status_code == status, reply.text
    return reply.json()["error"]


@pytest.mark.parametrize("name", ASKED)
def test_a_question_gives_the_commands_json(name, client):
    expected = json.loads(json.dumps(getattr(sim, name)(**ASKED[name] | BASIC).to_dict()))
    assert client.post(f"api/{name}", json=ASKED[name] | BASIC).json() == expected
    assert f"/api/{name}" in client.get("openapi.json").json()["paths"]


def test_a_record_is_reviewed(client):
    told = client.post(
        "api/review?deals=20&seed=1&player=basic", content=RECORD.read_bytes()
    ).json()
    (expected,) = sim.review(RECORD, deals=20, **BASIC).to_dict()["games"]
    assert told["games"] == [json.loads(json.dumps(expected).replace(str(RECORD), "record.egn"))]
    assert "not an EGN" in refused(client.post("api/review", content=str(RECORD)))


@pytest.mark.parametrize(
    "more",
    [
        {"file": "hands.csv"},
        {"client": "local"},
        {"threads": 99},
        {"rules": "rules.toml"},
        {"bidder": "mine.py"},
        {"bidder": "solved,../mine.toml"},
        {"player": ["basic", "weights.npz"]},
        {"player": "expert:x.py"},
        {"deals": "1B"},
        {"precision": 0.0001},
    ],
)
def test_no_request_names_a_file_or_a_cluster_or_asks_too_much(more, client):
    assert "cannot read" not in refused(client.post("api/advise", json=HAND | more)).lower()


def test_nor_does_any_other_question(client, tmp_path):
    refused(client.post("api/simulate", json={"out": str(tmp_path / "x.csv")}))
    refused(client.post("api/compare", json={"first": "a.toml", "second": "stick"}))
    refused(client.post("api/study", json={"seat": 1, "table": ["bold", "a.py+basic"]}))
    refused(client.post("api/review?bidder=a.py", content=RECORD.read_bytes()))
    assert not (tmp_path / "x.csv").exists()


def test_a_policy_given_at_the_start_may_be_named(client):
    told = client.post("api/simulate", json={"hands": 500, "bidder": "mine.toml"}).json()
    assert told["bidders"] == ["mine.toml"] * 4


@pytest.mark.slow
@pytest.mark.parametrize("name", [*ASKED, "position"])
def test_a_value_of_the_wrong_kind_is_refused_and_never_fails(name, client):
    schema = client.get("openapi.json").json()["paths"][f"/api/{name}"]["post"]["requestBody"]
    usual = (ASKED[name] | BASIC) if name in ASKED else HAND
    for key in schema["content"]["application/json"]["schema"]["properties"]:
        for odd in (True, [], [[1]], ["?", 2], {"a": {}}, {"a": "?"}, -1.5, "\ud800\0", ""):
            reply = client.post(f"api/{name}", content=json.dumps(usual | {key: odd}))
            assert reply.status_code in (200, 400), (key, odd)
    for body in (b"", b"[]", b"\xff", b"[" * 16000, b'{"seat": NaN}'):
        refused(client.post(f"api/{name}", content=body))


def test_the_guard(client):
    assert "--allow-host" in refused(client.get("/", headers={"host": "other.example"}), 403)
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        refused(client.post("api/tables", json={}, headers={"origin": origin}), 403)
    proxied = client.get(
        "/", headers={"host": "euchre.example", "origin": "https://euchre.example"}
    )
    assert "default-src 'self'" in proxied.raise_for_status().headers["content-security-policy"]
    refused(client.post("api/advise", content=b" " * (limits.LARGEST_BODY + 1)), 413)
    refused(client.post("api/advise", content=iter([b" " * 9000] * 2)), 413)
    refused(client.get("static/%2e%2e/app.py"), 404)


@pytest.mark.slow
def test_a_long_run_shows_progress_stalls_no_table_fills_the_queue_and_can_be_stopped(client):
    def ask(run):
        return client.post("api/simulate", json={"hands": 10, **BASIC}, headers={"x-run": run})

    long = {"json": {"hands": "200M"}, "headers": LIVE | {"x-run": "long"}}
    with (
        client.stream("POST", "api/simulate", **long) as stream,
        concurrent.futures.ThreadPoolExecutor(limits.MOST_WAITING + 1) as pool,
    ):
        lines = map(json.loads, stream.iter_lines())
        assert next(lines)["progress"]["total"] == 200_000_000
        waiting = [pool.submit(ask, str(n)) for n in range(limits.MOST_WAITING + 1)]
        assert "waiting" in refused(next(concurrent.futures.as_completed(waiting)).result(), 429)
        assert Seat.host(client).play("pass").is_success
        client.delete("api/runs/long")
        *_, last = lines
    assert (last["data"]["partial"], last["csv"].count("\n") > 5) == (True, True)
    assert sum(each.result().is_success for each in waiting) == limits.MOST_WAITING


@pytest.mark.slow
def test_a_run_ends_when_its_asker_leaves(client):
    with pytest.raises(httpx.ReadTimeout):
        client.post("api/simulate", json={"hands": "200M", "player": "sampler"}, timeout=1)
    assert client.post("api/simulate", json={"hands": 10}, timeout=120).is_success


def test_a_move_needs_the_seats_secret_and_a_stale_one_changes_nothing(client):
    ann = Seat.host(client, name="Ann", friends=True)
    bob = ann.invite("Bob", 1)
    refused(client.post(f"{ann.path}/seats", json={"name": "Cy", "chair": 1}), 409)
    ann.send("/deal", step=0)
    move = {"step": bob.look()["step"], "move": "pass"}
    refused(client.post(f"{ann.path}/moves", json=move), 403)
    refused(bob.send("/moves", **move), 409)
    refused(ann.play("Ah"))
    refused(ann.send("/hint"), 403)
    assert ann.send("/moves", **move).is_success
    refused(ann.send("/moves", **move), 409)
    refused(bob.send("/moves", **move), 409)
    assert [event["words"] for event in bob.look()["felt"]["events"]] == ["Ann passes."]
    for seat in (ann, bob):
        seat.send("/seat", "PATCH", agrees=True)
    assert bob.send("/hint").json()["data"]["position"]["bids"] == "pass"
    bob.send("/seat", "PATCH", left=True)
    ann.look()
    ann.wait_for_turn()
    assert ann.room["felt"]["events"][1]["seat"] == 2


@pytest.mark.slow
def test_every_acknowledged_move_outlives_a_kill(tmp_path):
    with serving(tmp_path) as client:
        seat = Seat.host(client, rules="stick")
        while not any(event["kind"] == "card" for event in seat.room["felt"]["events"]):
            seat.wait_for_turn()
            seat.play(seat.legal[0]).raise_for_status()
    told = seat.room["felt"]["events"]
    with serving(tmp_path) as seat.client:
        assert seat.look()["felt"]["events"][: len(told)] == told
        seat.wait_for_turn()
        assert seat.play(seat.legal[0]).is_success


@pytest.mark.skipif(sys.platform == "win32", reason="needs a signal")
@pytest.mark.slow
def test_ctrl_c_ends_it_quietly_with_a_page_waiting(tmp_path, capfd):
    with serving(tmp_path) as client, concurrent.futures.ThreadPoolExecutor() as pool:
        waiting = pool.submit(Seat.host(client).look, True)
        running = pool.submit(client.post, "api/simulate", json={"hands": "200M"})
        time.sleep(1)
        client.server.send_signal(signal.SIGINT)
        assert (client.server.wait(60), waiting.result()["hands"]) == (0, 1)
        assert "stopping" in running.result().json()["error"]
    assert "Traceback" not in capfd.readouterr().err


def test_a_port_in_use_is_refused(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = command("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert (run.exit_code, "another --port" in run.stderr) == (2, True)


def test_a_game_is_deleted_only_once_all_of_its_people_ask(client):
    ann = Seat.host(client, name="Ann", friends=True)
    bob = ann.invite("Bob", 1)
    ann.send("/seat", "PATCH", deletes=True)
    assert bob.look()["chairs"][0]["deletes"]
    bob.send("/seat", "PATCH", deletes=True).raise_for_status()
    refused(client.get(ann.path), 404)


def test_spectators_cannot_crowd_out_a_player(client):
    ann = Seat.host(client, name="Ann", friends=True)
    watch = f"{ann.path}?after={client.get(ann.path).json()['tag']}"
    with concurrent.futures.ThreadPoolExecutor(limits.MOST_WATCHERS + 2) as pool:
        watching = [pool.submit(client.get, watch) for _ in range(limits.MOST_WATCHERS + 1)]
        refused(next(concurrent.futures.as_completed(watching)).result(), 429)
        waiting = pool.submit(ann.look, True)
        time.sleep(0.3)
        ann.invite("Bob", 1)
        assert waiting.result()["chairs"][1]["name"] == "Bob"


@pytest.mark.slow
def test_a_hint_and_a_review_are_for_the_table_that_is_there(client):
    seat = Seat.host(client, opponents="casual", rules="stick,target=1")
    seat.wait_for_turn()
    assert seat.send("/hint").json()["data"]["table"] == "casual"
    while not seat.room["over"]:
        seat.wait_for_turn()
        seat.play(seat.legal[0]) if seat.legal else seat.look()
    record = json.dumps(seat.send("/record", "GET").json())
    *_, last = client.post("api/review?deals=20", content=record, headers=LIVE).iter_lines()
    (game,) = json.loads(last)["games"]
    links = [event["ask"] for event in game["deals"][0]["events"] if "remark" in event]
    assert {ask["table"] for ask in links if ask["seat"] == 1} == {"casual"}
    assert {ask["table"] for ask in links if ask["seat"] == 3} == {"casual,club,casual"}
    assert client.post("api/advise", json=links[0] | {"deals": 20}).json()["seed"] == int(
        links[0]["seed"]
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on open files")
@pytest.mark.slow
def test_storage_and_system_trouble_is_told_plainly(tmp_path, command, monkeypatch):
    import resource

    limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    with contextlib.ExitStack() as held:
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, limit[1]))
        try:
            client = held.enter_context(serving(tmp_path))
        finally:
            resource.setrlimit(resource.RLIMIT_NOFILE, limit)
        for _ in range(400):
            held.enter_context(socket.create_connection(("127.0.0.1", client.base_url.port)))
        seat = Seat.host(client, rules="stick")
        assert httpx.get(f"{client.base_url}api/health", trust_env=False).is_success

        monkeypatch.setenv("EUCHRE_SIM_DATA", str(tmp_path))
        second = command("serve", "--no-browser", "--port", 0)
        assert (second.exit_code, "Another server" in second.stderr) == (2, True)

        seat.wait_for_turn()
        with contextlib.closing(sqlite3.connect(tmp_path / "tables.sqlite")) as other:
            other.execute("BEGIN IMMEDIATE")
            assert "locked" in refused(seat.play("pass"), 503)
        assert seat.play("pass").is_success

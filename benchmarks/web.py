"""The server on this machine: its first answer, many tables beside a long run, and being killed.

python benchmarks/web.py [SECTION ...]
"""

import asyncio
import contextlib
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from typing import Any

import httpx

from sim import advise

THINKING, SECONDS, TABLES, KILLS = 1.0, 40, 100, 20
POSITIONS: list[dict[str, Any]] = [
    {"hand": "Jh Qh Ac 9c Ts", "up": "9h", "seat": 1},
    {"hand": "Jh Qh Ac 9c Ts", "up": "9h", "seat": 2, "bids": "pass order", "played": "Kc"},
]
LIVE = {"accept": "application/x-ndjson"}


@contextlib.contextmanager
def server(folder: str) -> Iterator[httpx.Client]:
    """It ends as `kill -9` ends it."""
    words = [sys.executable, "-m", "sim", "serve", "--no-browser", "--port", "0"]
    settings = os.environ | {"EUCHRE_SIM_DATA": folder}
    with subprocess.Popen(words, env=settings, stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout
            address = child.stdout.readline().split()[-1]
            with httpx.Client(base_url=address, timeout=400, trust_env=False) as client:
                while not client.get("api/health").json()["ready"]:
                    time.sleep(0.2)
                yield client
        finally:
            child.kill()


def first(folder: str) -> None:
    """As the page asks: it has the position checked, and then reads the first advice."""

    def on_the_page(position: dict[str, Any]) -> float:
        began = time.perf_counter()
        client.post("api/position", json=position).raise_for_status()
        with client.stream("POST", "api/advise", json=position, headers=LIVE) as stream:
            waits = [time.perf_counter() - began for line in stream.iter_lines() if "named" in line]
        return waits[0]

    def directly(position: dict[str, Any]) -> float:
        began = time.perf_counter()
        advise(**position, precision=0.05, progress=False)
        return time.perf_counter() - began

    with server(folder) as client:
        for position in POSITIONS:
            pairs = [(on_the_page(position), directly(position)) for _ in range(22)][2:]
            page, direct = (1000 * statistics.median(each) for each in zip(*pairs, strict=True))
            print(f"page {page:.1f} ms, advise() {direct:.1f} ms: {page / direct:.2f} times")


class _Caller:
    """A bare client, as the players share the server's cores."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer, self.secret = reader, writer, ""

    async def ask(self, path: str, body: dict[str, Any] | None = None) -> Any:
        sent = b"" if body is None else json.dumps(body).encode()
        lines = [
            f"{'GET' if body is None else 'POST'} /api/tables{path} HTTP/1.1",
            "host: localhost",
        ]
        lines += [f"x-seat-secret: {self.secret}", "content-type: application/json"]
        self._writer.write(
            "\r\n".join([*lines, f"content-length: {len(sent)}", "", ""]).encode() + sent
        )
        head = await self._reader.readuntil(b"\r\n\r\n")
        length = int(head.partition(b"content-length:")[2].split()[0])
        found = json.loads(await self._reader.readexactly(length))
        assert "error" not in found, found
        self.secret = found.get("secret", self.secret)
        return found


@contextlib.asynccontextmanager
async def _calling(port: int) -> AsyncIterator[_Caller]:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    with contextlib.closing(writer):
        yield _Caller(reader, writer)


def _legal(room: dict[str, Any]) -> list[str]:
    felt = room["felt"] or {"hand": [], "choices": []}
    cards = [each["card"] for each in felt["hand"] if each["legal"]]
    return [] if len(felt["hand"]) == 1 else cards + [each["move"] for each in felt["choices"]]


async def _play(caller: _Caller, room: dict[str, Any], waits: list[float]) -> None:
    path = f"/{room['id']}"
    while True:
        between = not room["hands"] and not room["chair"] or (room["felt"] or {}).get("result")
        if legal := _legal(room):
            await asyncio.sleep(random.uniform(0.5, 1.5) * THINKING)
            began, move = time.perf_counter(), {"step": room["step"], "move": random.choice(legal)}
            room = await caller.ask(f"{path}/moves", move)
            waits.append(time.perf_counter() - began)
        elif between and not room["chairs"][room["chair"]]["ready"]:
            room = await caller.ask(f"{path}/deal", {"step": room["step"]})
        else:
            room = await caller.ask(f"{path}?after={room['tag']}")


async def _waits(port: int, tables: int) -> list[float]:
    """Half of the tables have four people, and half one person and the computer."""
    waits, seated = list[float](), list[tuple[_Caller, Any]]()
    async with contextlib.AsyncExitStack() as calls:
        for number in range(tables):
            callers = [
                await calls.enter_async_context(_calling(port)) for _ in range(1 + number % 2 * 3)
            ]
            asked = {"rules": "stick,target=100", "friends": len(callers) > 1}
            rooms = [await callers[0].ask("", asked)]
            for chair, caller in enumerate(callers[1:], 1):
                rooms.append(
                    await caller.ask(
                        f"/{rooms[0]['id']}/seats", {"name": f"P{chair}", "chair": chair}
                    )
                )
            seated += zip(callers, rooms, strict=True)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(SECONDS):
                await asyncio.gather(*(_play(caller, room, waits) for caller, room in seated))
    return waits


def tables(folder: str) -> None:
    random.seed(1)
    with server(folder) as client:
        port, long = client.base_url.port or 0, {"hands": "200M", "player": "sampler"}
        idle = asyncio.run(_waits(port, 2))
        with client.stream("POST", "api/simulate", json=long, headers=LIVE):
            busy = asyncio.run(_waits(port, TABLES))
    marks = {}
    for name, waits in {"idle": idle, "busy": busy}.items():
        middle, high = marks[name] = statistics.median(waits), statistics.quantiles(waits, n=20)[-1]
        told = f"median {1000 * middle:.1f} ms, 95% in {1000 * high:.1f} ms"
        print(f"{name}: {len(waits):,} moves; {told}")
    middle, high = (marks["busy"][1] / mark for mark in marks["idle"])
    print(f"That is {middle:.1f} times the idle median, and {high:.1f} times its 95th percentile")


def kills(folder: str) -> None:
    """Each kill comes straight after the reply to a card that leaves its trick unfinished."""
    room: dict[str, Any] = {}
    kept = 0
    for kill in range(KILLS + 1):
        with server(folder) as client:
            if not kill:
                room = client.post("api/tables", json={"rules": "stick,target=100"}).json()
                path, seat = (f"api/tables/{room['id']}", {"x-seat-secret": room["secret"]})
            told, room = room["felt"]["events"], client.get(path, headers=seat).json()
            kept += bool(kill) and room["felt"]["events"][: len(told)] == told
            while True:
                if legal := _legal(room):
                    move = {"step": room["step"], "move": legal[0]}
                    room = client.post(f"{path}/moves", json=move, headers=seat).json()
                    last = room["felt"]["events"][-1]
                    if last["kind"] == "card" and "taker" not in last:
                        break
                elif room["felt"]["result"] and not room["chairs"][0]["ready"]:
                    room = client.post(
                        f"{path}/deal", json={"step": room["step"]}, headers=seat
                    ).json()
                else:
                    room = client.get(f"{path}?after={room['tag']}", headers=seat).json()
    print(f"Every acknowledged move was kept after {kept} of {KILLS} kills")


SECTIONS = {each.__name__: each for each in (first, tables, kills)}

if __name__ == "__main__":
    for name in sys.argv[1:] or SECTIONS:
        print(f"\n{name}")
        with tempfile.TemporaryDirectory() as scratch:
            SECTIONS[name](scratch)

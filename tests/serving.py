"""A real server on a free port, whose tables have the seeds 1, 2, 3 and so on."""

import contextlib
import itertools
import os
import subprocess
import sys
import time
from pathlib import Path
from unittest import mock

import httpx

ROOT = Path(__file__).parent.parent


@contextlib.contextmanager
def serving(data, *flags, port=0, ready=True, idle=None):
    words = [sys.executable, "-m", "tests.serving", "serve", "--no-browser", "--port", str(port)]
    settings = os.environ | {"EUCHRE_SIM_DATA": str(data), "IDLE_SECONDS": str(idle or "")}
    child = subprocess.Popen(
        [*words, *flags], cwd=ROOT, env=settings, stdout=subprocess.PIPE, text=True
    )
    try:
        with httpx.Client(
            base_url=child.stdout.readline().split()[-1], timeout=240, trust_env=False
        ) as client:
            client.server = child
            for _ in range(3000):
                if not ready or client.get("api/health").json()["ready"]:
                    break
                time.sleep(0.1)
            yield client
    finally:
        child.kill()
        child.communicate()


class Seat:
    """A scripted person. `heard` is every message that the seat was sent."""

    def __init__(self, client, welcome):
        self.client, self.room = client, welcome.raise_for_status().json()
        self.headers = {"x-seat-secret": self.room["secret"]}
        self.path, self.heard = f"api/tables/{self.room['id']}", [self.room]

    @classmethod
    def host(cls, client, **asked):
        return cls(client, client.post("api/tables", json=asked))

    def invite(self, name, chair):
        return Seat(
            self.client, self.client.post(f"{self.path}/seats", json={"name": name, "chair": chair})
        )

    def send(self, route, method="POST", **body):
        reply = self.client.request(
            method, self.path + route, json=body or None, headers=self.headers
        )
        if reply.is_success and "tag" in reply.json():
            self.room = reply.json()
        self.heard.append(reply.json())
        return reply

    def look(self, wait=False):
        self.send(f"?after={self.room['tag'] * wait}", "GET").raise_for_status()
        return self.room

    @property
    def legal(self):
        felt = self.room["felt"] or {"hand": [], "choices": []}
        cards = [each["card"] for each in felt["hand"] if each["legal"]]
        return [] if len(felt["hand"]) == 1 else cards + [each["move"] for each in felt["choices"]]

    def wait_for_turn(self):
        while not self.legal and not self.room["felt"]["result"]:
            self.look(wait=True)

    def play(self, move):
        return self.send("/moves", step=self.room["step"], move=move)


if __name__ == "__main__":
    from sim.cli.app import main
    from sim.web import limits
    from sim.web.tables import seating

    seeds = itertools.count(1)
    if idle := os.environ["IDLE_SECONDS"]:
        limits.IDLE_SECONDS, seating.GONE_SECONDS = int(idle), limits.POLL_SECONDS + 2
    with mock.patch("sim.web.tables.registry._secret_seed", lambda: next(seeds)):
        main()

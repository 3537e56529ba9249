"""The real server over HTTP. The client is an actor too, which awaits httpx."""

import asyncio
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from actium import ActorSystem, StepRuntime


@pytest.fixture
def url():
    command = [sys.executable, Path(__file__).with_name("main.py")]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as server:
        address = server.stdout.readline().removeprefix("listening on ").strip()
        assert address.startswith("127.0.0.1:"), server.stderr.read()
        yield f"http://{address}"
        server.terminate()
        assert server.communicate(timeout=20) == ("", "")


async def rush(url, buyers):
    async def buy(ctx, http):
        reservation = await http.post("/reservations", params={"seats": 3})
        count = await http.get("/seats")
        ctx.reply((reservation.status_code, count.json()["free"]))

    async with (
        httpx.AsyncClient(base_url=url, timeout=30, trust_env=False) as http,
        ActorSystem("buyers", StepRuntime()) as system,
    ):
        return await asyncio.gather(*(system.spawn(buy).ask(http) for _ in range(buyers)))


def test_no_seat_is_sold_twice(url):
    statuses, counts = zip(*asyncio.run(rush(url, 50)), strict=True)
    assert (statuses.count(200), statuses.count(409), min(counts)) == (33, 17, 1)

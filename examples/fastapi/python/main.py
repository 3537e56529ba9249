"""Actors behind FastAPI, on uvicorn's own loop. Usage: main.py [PORT]"""

import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import uvicorn
from fastapi import FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse
from pydantic import PositiveInt

from actium import Actor, ActorRef, ActorSystem, Context, MailboxFull, ReactorRuntime


@dataclass
class Reserve:
    seats: int


class Theatre(Actor):
    """Takes one request at a time, so no seat is sold twice. Replies with the seats left."""

    def __init__(self, seats: int) -> None:
        self.free = seats

    def receive(self, ctx: Context, message: Reserve) -> None:
        if message.seats > self.free:
            ctx.reply(None)
        else:
            self.free -= message.seats
            ctx.reply(self.free)


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, ActorRef]]:
    async with ActorSystem("tickets", ReactorRuntime()) as system:
        yield {"theatre": system.spawn(Theatre, "theatre", args=(100,))}


app = FastAPI(lifespan=lifespan)


@app.post("/reservations")
async def reserve(request: Request, seats: PositiveInt) -> dict[str, int]:
    """On the loop, an ask is awaited."""
    free = await request.state.theatre.ask(Reserve(seats))
    if free is None:
        raise HTTPException(409, "not enough seats are free")
    return {"free": free}


@app.get("/seats")
def count_seats(request: Request) -> dict[str, int]:
    """A plain endpoint runs on another thread, where `result()` blocks."""
    return {"free": request.state.theatre.ask(Reserve(0)).result()}


@app.exception_handler(MailboxFull)
async def shed_load(request: Request, error: MailboxFull) -> JSONResponse:
    return JSONResponse({"detail": "too busy"}, 503)


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", int(sys.argv[1]) if len(sys.argv) > 1 else 0))
    print("listening on {}:{}".format(*listener.getsockname()), flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])

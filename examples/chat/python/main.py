"""Serves the chat and its page until SIGINT or SIGTERM. Usage: main.py [ADDRESS]"""

import sys

import chat

from actium import ActorSystem, ReactorRuntime

with ActorSystem("chat", ReactorRuntime()) as system:
    listener = chat.start(system, sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:0")
    # Once it is said, a signal must find the runtime serving.
    system.runtime.defer(lambda: print(f"listening on {listener.address}", flush=True))
    system.runtime.serve()

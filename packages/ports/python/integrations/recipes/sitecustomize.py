"""Ends a recipe that reaches beyond loopback. An exception would not do, since the libraries catch it and go on."""

import os
import sys


def _allow_only_loopback(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in ("127.0.0.1", b"127.0.0.1"):
        print(f"The recipe tried to reach {host}.", file=sys.stderr, flush=True)
        os._exit(3)


sys.addaudithook(_allow_only_loopback)

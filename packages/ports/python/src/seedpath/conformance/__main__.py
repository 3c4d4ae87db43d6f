"""The conformance program: `seedpath conform -- python -m seedpath.conformance`. It needs the package `gymnasium`."""

import json
import sys

from .._operations import CANNOT_REPRESENT, PROFILES, answer

HANDSHAKE = {"protocol": 1, "name": "seedpath-python", "profiles": list(PROFILES), "cannot_represent": CANNOT_REPRESENT}


def main() -> None:
    # It reads bytes and writes ASCII, so that the locale plays no part.
    for line in sys.stdin.buffer:
        request = json.loads(line)
        if request["op"] == "handshake":
            reply: dict[str, object] = {"value": HANDSHAKE}
        else:
            reply = answer(request["profile"], request["op"], request["input"])
        sys.stdout.write(json.dumps({"id": request["id"], **reply}) + "\n")
        sys.stdout.flush()


if __name__ == "__main__":
    main()

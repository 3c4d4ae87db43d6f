"""Python's half of a run that python-llm.test.ts shares between the languages. It prints the replies in base64."""

import base64
import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx2
from seedpath import DefaultSeedGenerator
from seedpath.llm import CallLog, Recordings
from seedpath.llm.transport import SeededTransport

plan = json.loads(sys.argv[1])
options = {
    "seeds": DefaultSeedGenerator(2**64, scheme="wide").child("team"),
    "name": "agent",
    "task_from": "content",
    "recordings": Recordings(plan["folder"], mode=plan["mode"], calls="all", ignore=["user", re.compile(r"\d\d:\d\d")]),
    "log": CallLog(plan["log"]),
}
providers = {request["provider"] for request in plan["requests"]}
clients = {provider: httpx2.Client(transport=SeededTransport(provider, **options)) for provider in providers}


def send(request):
    url, headers = plan["url"] + request["path"], request.get("headers")
    response = clients[request["provider"]].post(url, content=request["body"], headers=headers)
    return base64.b64encode(response.content).decode()


with ThreadPoolExecutor(plan["workers"]) as pool:
    print(json.dumps(list(pool.map(send, plan["requests"]))))

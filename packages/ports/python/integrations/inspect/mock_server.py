"""A loopback server for OpenAI's two APIs and Anthropic's. Its reply is a function of the request's seed."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from uuid import uuid4


def _chat(body, message):
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if "tool_calls" in message else "stop"}
    usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
    return {"object": "chat.completion", "created": 1, "choices": [choice], "usage": usage, "system_fingerprint": "fp"}


def _response(body, message):
    content = [{"type": "output_text", "text": message["content"], "annotations": []}]
    output = [{"type": "message", "id": "m", "role": "assistant", "status": "completed", "content": content}]
    settings = {"parallel_tool_calls": False, "tool_choice": "auto", "tools": []}
    return {"object": "response", "created_at": 1, "status": "completed", "output": output, **settings}


def _anthropic(body, message):
    content, usage = [{"type": "text", "text": message["content"]}], {"input_tokens": 1, "output_tokens": 1}
    return {"type": "message", "role": "assistant", "content": content, "stop_reason": "end_turn", "usage": usage}


_REPLIES = {"completions": _chat, "responses": _response, "messages": _anthropic}


def _message(body):
    """An agent is told to use its first tool `steps` times, and then to submit. Every tool call has a new id."""
    text = f"{body.get('seed')}\nGRADE: C"
    tools = [tool["function"]["name"] for tool in body.get("tools", [])]
    if "submit" not in tools:
        return {"role": "assistant", "content": text}
    turn = sum(message["role"] == "assistant" for message in body["messages"])
    name, arguments = (tools[0], {"query": text}) if turn < MockServer.steps else ("submit", {"answer": text})
    call = {"id": uuid4().hex, "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
    return {"role": "assistant", "content": "", "tool_calls": [call]}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        with self.server.lock:
            self.server.bodies.append(body)
            status = self.server.status_for(body)
        reply = {"error": {"message": "The mock refuses.", "type": "mock"}}
        if status == 200:
            reply_of = _REPLIES[self.path.partition("?")[0].rpartition("/")[2]]
            reply = {"id": uuid4().hex, "model": body["model"], **reply_of(body, _message(body))}
        data = json.dumps(reply).encode()
        self.send_response(status)
        for name, value in {"content-type": "application/json", "content-length": len(data)}.items():
            self.send_header(name, str(value))
        # This leaves retries to Inspect, where the SDK would make them unseen.
        self.send_header("x-should-retry", "false")
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


class MockServer(ThreadingHTTPServer):
    # Inspect keeps the raw requests of only the first five calls of a sample, so an agent must make more.
    steps = 7
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.bodies, self.lock = [], threading.Lock()
        self.status_for = lambda body: 200
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def take_seeds(self):
        """The seeds that arrived since the last time, sorted. A request without one counts as -1."""
        bodies, self.bodies = self.bodies, []
        return sorted(body.get("seed", -1) for body in bodies)

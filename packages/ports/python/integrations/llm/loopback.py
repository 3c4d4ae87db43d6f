"""A server on loopback that speaks OpenAI's chat and Anthropic's messages. Its replies never repeat."""

import json
import threading
import zlib
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from uuid import uuid4

CHAT = "/v1/chat/completions"
ASK = {"model": "m", "messages": [{"role": "user", "content": "Hi"}]}
STREAM = {**ASK, "stream": True}
CUT = object()
TIMEOUT = 10


@dataclass
class Answer:
    """A part is text to send, an event to wait for, or `CUT`, which drops the connection."""

    parts: list
    status: int = 200
    headers: dict = field(default_factory=lambda: {"content-type": "application/json"})
    gzip: bool = False


def streamed(parts, **options):
    return Answer(parts, headers={"content-type": "text/event-stream"}, **options)


def busy():
    return Answer(['{"error":{"message":"busy"}}'], 429, {"content-type": "application/json", "retry-after-ms": "1"})


def event(data, named=False):
    return (f"event: {data['type']}\n" if named else "") + f"data: {json.dumps(data)}\n\n"


def completion(text, **members):
    answer = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
    return json.dumps({"id": uuid4().hex, "model": "m-1", "choices": [answer], **members})


def chat_events(*deltas, reason="stop"):
    answers = [{"delta": delta, "finish_reason": None} for delta in deltas] + [{"delta": {}, "finish_reason": reason}]
    events = [event({"id": "a", "model": "m-1", "choices": [{"index": 0, **answer}]}) for answer in answers]
    return [*events, "data: [DONE]\n\n"]


def message(text):
    usage = {"input_tokens": 1, "output_tokens": 1}
    content = [{"type": "text", "text": text}] if text else []
    head = {"id": uuid4().hex, "type": "message", "role": "assistant", "model": "m-1", "usage": usage}
    return {**head, "content": content, "stop_reason": "end_turn" if text else None}


def message_events(text):
    events = [
        {"type": "message_start", "message": message("")},
        {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}},
        {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": text}},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": {"output_tokens": 1}},
        {"type": "message_stop"},
    ]
    return [event(each, named=True) for each in events]


def fresh_answer(path, body):
    text, is_messages = uuid4().hex, path.endswith("/messages")
    if body.get("stream"):
        return streamed(message_events(text) if is_messages else chat_events({"content": text}))
    return Answer([json.dumps(message(text)) if is_messages else completion(text)])


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *arguments):
        pass

    def do_POST(self):
        self.text = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
        self.body = json.loads(self.text) if self.text.startswith("{") else {}
        with self.server.lock:
            answer = self.server.queue.pop(0) if self.server.queue else self.server.answer(self.path, self.body)
            self.server.requests.append((self.text, self.body, self.headers))
            self.server.lock.notify_all()
        self.send_response(answer.status)
        for name, value in {**answer.headers, **({"content-encoding": "gzip"} if answer.gzip else {})}.items():
            self.send_header(name, value)
        self.send_header("transfer-encoding", "chunked")
        self.end_headers()
        packer = zlib.compressobj(wbits=31)
        for part in answer.parts:
            if part is CUT:
                self.close_connection = True
                return
            if isinstance(part, threading.Event):
                part.wait(TIMEOUT)
            else:
                data = part.encode()
                self._send(packer.compress(data) + packer.flush(zlib.Z_SYNC_FLUSH) if answer.gzip else data)
        if answer.gzip:
            self._send(packer.flush())
        self._send(b"")

    do_GET = do_POST

    def _send(self, data):
        self.wfile.write(b"%x\r\n%b\r\n" % (len(data), data))


class Server(ThreadingHTTPServer):
    """It gives the answers in `queue` first, and then those of `answer`."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.queue, self.requests, self.answer, self.lock = [], [], fresh_answer, threading.Condition()

    @property
    def seeds(self):
        return [body.get("seed") for _, body, _ in self.requests]

    def wait_for(self, count):
        with self.lock:
            assert self.lock.wait_for(lambda: len(self.requests) >= count, TIMEOUT)

    def handle_error(self, request, address):
        """Many tests leave in the middle of a reply."""

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.socket.close()

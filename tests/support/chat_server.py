"""A scripted OpenAI-compatible server on loopback, for control flow and failures."""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Response:
    body: object
    status: int = 200
    hang: bool = False


@dataclass
class Request:
    path: str
    authorization: str
    body: bytes
    headers: dict

    @property
    def messages(self):
        return [message["content"] for message in json.loads(self.body)["messages"]]


def says(content, finish_reason="stop", **extra):
    message = {"role": "assistant", "content": content, **extra}
    return Response({"choices": [{"index": 0, "message": message, "finish_reason": finish_reason}]})


def fails(status, message):
    return Response({"error": {"message": message}}, status)


class ChatServer(ThreadingHTTPServer):
    """Sends the responses of `script` in order, repeats the last one, and keeps the requests."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = [says("Answer: yes")]
        self.requests = []
        self.closing = threading.Event()
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.origin}/v1"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        response = server.script[min(len(server.requests), len(server.script) - 1)]
        server.requests.append(
            Request(self.path, self.headers.get("Authorization", ""), body, dict(self.headers))
        )
        if response.hang:
            server.closing.wait()
            return
        is_page = isinstance(response.body, str)
        payload = (response.body if is_page else json.dumps(response.body)).encode()
        self.send_response(response.status)
        self.send_header("Content-Type", "text/html" if is_page else "application/json")
        self.send_header("Content-Length", str(len(payload)))
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(payload)

    do_GET = do_POST

    def log_message(self, *_):
        pass

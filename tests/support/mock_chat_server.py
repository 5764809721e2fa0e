"""A model server on loopback that answers as a test tells it to."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import regex


def completion(text, rivals=None, finish_reason="stop"):
    """A word is a token. `rivals` gives other tokens' log-probabilities in a word's place."""
    pieces = [
        {
            "token": token,
            "logprob": -0.1,
            "top_logprobs": [
                {"token": other, "logprob": its}
                for other, its in {"…": -9, **(rivals or {}).get(token, {})}.items()
            ],
        }
        for token in regex.findall(r" ?\w+| ?\S", text)
    ]
    choice = {"message": {"content": text}, "finish_reason": finish_reason}
    return {"choices": [choice | {"logprobs": {"content": pieces}}]}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], request))
        reply = self.server.reply(request["messages"][-1]["content"])
        with suppress(OSError):
            self.send_response(reply if isinstance(reply, int) else 200)
            self.end_headers()
            self.wfile.write(reply if isinstance(reply, bytes) else json.dumps(reply).encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def mock_chat_server():
    """Set `reply`: from the last message to a status, bytes or JSON."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()

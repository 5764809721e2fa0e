"""A stand-in for the Hugging Face hub on loopback, which can break off, stall and corrupt."""

import hashlib
import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MAIN = "a" * 40


class Hub:
    def __init__(self):
        # (name, commit) -> file name -> content
        self.models = {}
        # Each file that was asked for, with the byte to start from.
        self.requests = []
        self.status = 200
        self.honours_ranges = True
        # For the next requests for weights: how many bytes each gets before the line breaks.
        self.breaks = []
        self.corrupts = False
        # While this is clear, weights stop halfway.
        self.flowing = threading.Event()
        self.flowing.set()

    def add(self, name, folder, commit=MAIN):
        self.models[name, commit] = {path.name: path.read_bytes() for path in folder.iterdir()}

    @property
    def weights_asked_from(self):
        return [start for name, start in self.requests if name == "model.safetensors"]


def _entry(name, content):
    git = hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()
    entry = {"type": "file", "path": name, "size": len(content), "oid": git}
    large = {"lfs": {"oid": hashlib.sha256(content).hexdigest()}, "xetHash": "0" * 64}
    return entry | large if name.endswith(".safetensors") else entry


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, redirected = self.server.hub, self.path.startswith("/cdn/")
        path = self.path.removeprefix("/api/models").removeprefix("/cdn")
        _, maker, model, question, revision, *name = path.split("/")
        commit = MAIN if revision == "main" else revision
        files = hub.models.get((f"{maker}/{model}", commit))
        if hub.status != 200 or files is None:
            self.send_error(401 if hub.status == 200 else hub.status)
        elif question == "revision":
            self._answer(200, json.dumps({"sha": commit}).encode())
        elif question == "tree":
            self._answer(200, json.dumps([_entry(*each) for each in files.items()]).encode())
        elif not redirected:
            self._answer(302, b"", Location=f"/cdn{path}")
        else:
            with suppress(ConnectionError):
                self._send_file(hub, name[0], files[name[0]])

    def _answer(self, status, body, length=None, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": length or len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def _send_file(self, hub, name, content):
        asked = int(self.headers.get("Range", "0").removeprefix("bytes=").rstrip("-"))
        hub.requests.append((name, asked))
        start = asked * hub.honours_ranges
        status, body = 206 if start else 200, content[start:]
        if name != "model.safetensors":
            self._answer(status, body)
        elif hub.breaks:
            self._answer(status, body[: hub.breaks.pop(0)], len(body))
        else:
            self._answer(status, body[: len(body) // 2], len(body))
            hub.flowing.wait(120)
            rest = body[len(body) // 2 :]
            self.wfile.write(rest[::-1] if hub.corrupts else rest)

    def log_message(self, *arguments):
        pass


@contextmanager
def running_hub(cache):
    """`environment` points another process at it, with Xet left on as users have it."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.hub = hub = Hub()
        hub.url = f"http://127.0.0.1:{server.server_port}"
        hub.environment = {
            "HF_ENDPOINT": hub.url,
            "HF_HUB_CACHE": str(cache),
            "HF_HUB_OFFLINE": "0",
            "HF_HUB_DISABLE_XET": "0",
            "HF_HUB_DOWNLOAD_TIMEOUT": "300",
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1",
            "no_proxy": "127.0.0.1",
        }
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield hub
        finally:
            hub.flowing.set()
            server.shutdown()

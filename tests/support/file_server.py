"""A loopback server for catalogue downloads."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def serving(content, release=None):
    """Yields the address. /missing, /hang-up and /cut-off fail; any other path gives `content`,
    though /busy does so only at the second request.

    Given an event, the server stalls halfway until it is set.
    """

    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            if self.path == "/missing":
                self.send_error(404)
            elif self.path == "/busy" and asked.count(self.path) == 1:
                self.send_error(503)
            elif self.path != "/hang-up":
                self.send_response(200)
                self.send_header("Content-Length", str(len(content)))
                self.end_headers()
                with suppress(ConnectionError):
                    self.wfile.write(content[: len(content) // 2])
                    if release:
                        release.wait(120)
                    if self.path != "/cut-off":
                        self.wfile.write(content[len(content) // 2 :])

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            if release:
                release.set()
            server.shutdown()

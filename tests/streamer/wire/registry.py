"""A stand-in for a schema registry on loopback. Confluent's own client is tested against it too."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit


class _Handler(BaseHTTPRequestHandler):
    def answer(self, status, body):
        self.server.requests.append(self.headers.get("Authorization"))
        status, body = self.server.failure or (status, body)
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def do_GET(self):
        """A subject's version is taken to be its id."""
        number = int(urlsplit(self.path).path.rpartition("/")[2])
        known = 0 < number <= len(self.server.schemas)
        self.answer(*((200, self.server.schemas[number - 1]) if known else (404, {"error_code": 40403})))

    def do_POST(self):
        self.server.schemas.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.answer(200, {"id": len(self.server.schemas)})

    def log_message(self, *arguments):
        pass


@contextmanager
def schema_registry():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.schemas, server.requests, server.failure = [], [], None
        server.url = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()

"""Requests to a server that the test has started."""

import json
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit


@contextmanager
def request(url, path, method="GET", **headers):
    with closing(HTTPConnection("127.0.0.1", urlsplit(url).port, timeout=30)) as connection:
        connection.request(method, path, headers=headers)
        yield connection.getresponse()


def get(url, path, method="GET", **headers):
    with request(url, path, method, **headers) as response:
        body = response.read()
        return response.status, json.loads(body) if "json" in response.headers["Content-Type"] else body


def next_event(response):
    while not (line := response.readline()).startswith(b"event: "):
        assert line, "the feed ended"
    return line.removeprefix(b"event: ").strip().decode(), json.loads(response.readline().removeprefix(b"data: "))

"""Who may read: anyone on this machine, or whoever has the token."""

from collections.abc import Collection
from hmac import compare_digest
from ipaddress import ip_address

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",  # a cached summary would outlive an erasure
}


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False


def refusal(status: int, message: str, headers: dict[str, str] | None = None) -> web.Response:
    return web.json_response({"error": message}, status=status, headers=headers)


def guard(token: str | None, open_paths: Collection[str]) -> Middleware:
    """`open_paths` hold no data."""

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.path not in open_paths:
            if token and not _bears(request, token):
                return refusal(401, "send the token as `Authorization: Bearer TOKEN`", {"WWW-Authenticate": "Bearer"})
            # A web page can point its own name at 127.0.0.1, and would then be allowed to read us.
            if not token and not is_loopback(_host(request)):
                return refusal(
                    403, "this server answers to localhost only: set STREAMER_HTTP_TOKEN to use another name"
                )
        try:
            return await handler(request)
        except web.HTTPError as error:
            kept = {name: error.headers[name] for name in ("Allow", "Retry-After") if name in error.headers}
            return refusal(error.status, error.text or error.reason, kept)

    return check


def _host(request: web.Request) -> str:
    host = request.headers.get("Host", "")
    name, _, port = host.rpartition(":")
    return name if port.isdigit() else host


def _bears(request: web.Request, token: str) -> bool:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    return scheme.lower() == "bearer" and compare_digest(given.strip().encode(errors="replace"), token.encode())

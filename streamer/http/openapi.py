"""The HTTP API in OpenAPI 3.1."""

from typing import Any

from streamer.wire.schemas import components, reference
from streamer_agents.events import Removal, Summary

DEFAULT_LIMIT, MAX_LIMIT = 50, 200

_TEXT = {"type": "string"}
_ERROR = {"type": "object", "required": ["error"], "properties": {"error": _TEXT}}
_PAGE = {
    "type": "object",
    "required": ["summaries", "next"],
    "properties": {
        "summaries": {"type": "array", "items": reference(Summary)},
        "next": {"type": ["string", "null"], "description": "The `after` of the next page, or null on the last"},
    },
}
_REFUSALS = {
    "400": "A parameter is not valid",
    "401": "The token is missing or wrong",
    "403": "No token is set, and the Host header is not a loopback name",
    "404": "No such entity has a summary",
    "503": "Not ready: try again",
}


def _parameter(name: str, description: str, schema: object = _TEXT, place: str = "query") -> dict[str, Any]:
    return {"name": name, "in": place, "required": place == "path", "description": description, "schema": schema}


def _get(name: str, summary: str, media: str, schema: object, refusals: str, *parameters: object) -> dict[str, Any]:
    responses: dict[str, Any] = {"200": {"description": summary, "content": {media: {"schema": schema}}}}
    responses |= {code: {"$ref": f"#/components/responses/{code}"} for code in refusals.split()}
    operation = {"operationId": name, "summary": summary, "parameters": list(parameters), "responses": responses}
    return {"get": operation | ({} if "401" in refusals else {"security": []})}


def openapi() -> dict[str, Any]:
    json, error = "application/json", {"application/json": {"schema": _ERROR}}
    entity = _parameter("entity_id", "Percent-encoded", place="path")
    paging = (
        _parameter("prefix", "Only entities whose id starts with this"),
        _parameter("after", "The `next` of the page before"),
        _parameter(
            "limit", "Page size", {"type": "integer", "minimum": 1, "maximum": MAX_LIMIT, "default": DEFAULT_LIMIT}
        ),
    )
    only = _parameter(
        "entity_id", "Only these, starting with their current summaries", {"type": "array", "items": _TEXT}
    )
    events = "Server-sent events: `summary` with a Summary, and `removal` with a Removal"
    return {
        "openapi": "3.1.0",
        "info": {"title": "Streamer", "version": "1", "description": "Read-only. Summaries are machine-generated."},
        "security": [{"token": []}, {}],
        "paths": {
            "/v1/summaries": _get("list", "Summaries in order of entity id", json, _PAGE, "400 401 403 503", *paging),
            "/v1/summaries/{entity_id}": _get(
                "one", "One summary", json, reference(Summary), "401 403 404 503", entity
            ),
            "/v1/events": _get("events", events, "text/event-stream", _TEXT, "401 403 503", only),
            "/metrics": _get("metrics", "Prometheus metrics", "text/plain", _TEXT, "401 403"),
            "/healthz": _get("live", "The worker is making progress", "text/plain", _TEXT, "503"),
            "/readyz": _get("ready", "The worker has joined its group and recovered", "text/plain", _TEXT, "503"),
        },
        "components": {
            "schemas": components(Summary, Removal),
            "responses": {code: {"description": meaning, "content": error} for code, meaning in _REFUSALS.items()},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }

"""The two calls that we make to a Confluent-compatible schema registry."""

import ssl
from base64 import b64encode
from http.client import HTTPException
from typing import Any, Literal
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

from pydantic_core import from_json, to_json

from streamer.settings import RegistrySettings, SettingsError
from streamer_agents.events import BadEventError
from streamer_models.errors import StreamerError

_NO_SUCH_SCHEMA = 40403
_TIMEOUT = 10


class RegistryError(StreamerError):
    """The schema registry failed. That is not an event's fault, so the event is to be tried again."""


class Registry:
    def __init__(self, settings: RegistrySettings) -> None:
        if settings.registry is None:
            raise SettingsError("Avro and JSON Schema need a schema registry: set --registry URL")
        self._url = settings.registry.rstrip("/")
        self._tls = None
        if self._url.startswith("https:"):
            try:
                self._tls = ssl.create_default_context(cafile=settings.registry_ca)
            except OSError:
                raise SettingsError(f"setting registry_ca: {settings.registry_ca} is not a PEM certificate") from None
        login = f"{settings.registry_username}:{settings.secret('registry_password') or ''}"
        self._authorization = f"Basic {b64encode(login.encode()).decode()}" if settings.registry_username else None

    def schema(self, schema_id: int) -> tuple[str, list[bytes]]:
        """Its type, and its text after those of the schemas that it refers to."""
        found = self._call(f"/schemas/ids/{schema_id}", "schema")
        kind = found.get("schemaType", "AVRO")
        return kind, self._with_references(found, set()) if kind == "AVRO" else []

    def register(self, subject: str, kind: Literal["AVRO", "JSON"], schema: dict[str, Any]) -> int:
        body = {"schemaType": kind, "schema": to_json(schema).decode()}
        return int(self._call(f"/subjects/{quote(subject, '')}/versions", "id", body)["id"])

    def _with_references(self, found: dict[str, Any], seen: set[str]) -> list[bytes]:
        texts = []
        for reference in found.get("references") or ():
            path = f"/subjects/{quote(reference['subject'], '')}/versions/{reference['version']}"
            if path not in seen:
                seen.add(path)
                texts += self._with_references(self._call(path, "schema"), seen)
        return [*texts, found["schema"].encode()]

    def _call(self, path: str, expected: str, body: object = None) -> dict[str, Any]:
        headers = {"Content-Type": "application/vnd.schemaregistry.v1+json"}
        request = Request(self._url + path, to_json(body) if body else None, headers)
        if self._authorization:
            request.add_unredirected_header("Authorization", self._authorization)
        try:
            with urlopen(request, timeout=_TIMEOUT, context=self._tls) as response:
                answer = _object(response.read())
        except HTTPError as error:
            raise self._refusal(error, path) from None
        except (OSError, HTTPException) as error:
            reason = getattr(error, "reason", error)
            raise RegistryError(f"no schema registry answers at {self._url} ({reason}): check --registry") from None
        if expected not in answer:
            raise RegistryError(f"{self._url} does not answer as a schema registry does: check --registry")
        return answer

    def _refusal(self, error: HTTPError, path: str) -> StreamerError:
        with error:
            # A bare 404 is a wrong address or a proxy, and must not turn good events into dead letters.
            if error.code == 404 and _object(error.read()).get("error_code") == _NO_SUCH_SCHEMA:
                return BadEventError(f"framed with schema {path.rpartition('/')[2]}, which the registry does not have")
        remedy = "check --registry"
        if error.code in (401, 403):
            remedy = "check --registry-username and STREAMER_REGISTRY_PASSWORD"
        elif error.code == 409:
            remedy = "the subject holds an incompatible schema, so delete it or choose another --summaries-topic"
        return RegistryError(f"the schema registry at {self._url} answered {path} with {error.code}: {remedy}")


def _object(data: bytes) -> dict[str, Any]:
    try:
        value = from_json(data)
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}

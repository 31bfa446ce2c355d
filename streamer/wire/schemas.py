"""Our contracts as JSON Schema and Avro, both derived from the event classes."""

from typing import Any

from pydantic.json_schema import JsonSchemaMode, models_json_schema

from streamer_agents.events import DeadLetter, Event, Review, Summary

CONTRACTS: dict[str, type[Event]] = {"review": Review, "summary": Summary, "dead-letter": DeadLetter}
_PRIMITIVES = {"string": "string", "integer": "long", "number": "double", "boolean": "boolean", "null": "null"}
_FORMATS = {"date-time": {"type": "long", "logicalType": "timestamp-micros"}, "base64url": "bytes"}


def json_schema(kind: type[Event]) -> dict[str, Any]:
    schema = kind.model_json_schema(mode=_mode(kind))
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | schema


def components(*kinds: type[Event]) -> dict[str, Any]:
    """As OpenAPI and AsyncAPI documents hold them."""
    modes = [(kind, _mode(kind)) for kind in kinds]
    return dict(models_json_schema(modes, ref_template="#/components/schemas/{model}")[1]["$defs"])


def reference(kind: type[Event]) -> dict[str, str]:
    return {"$ref": f"#/components/schemas/{kind.__name__}"}


def _mode(kind: type[Event]) -> JsonSchemaMode:
    """What we accept of a review, and what we send of the others."""
    return "validation" if kind is Review else "serialization"


def avro_schema(kind: type[Event]) -> dict[str, Any]:
    root = kind.model_json_schema(mode="serialization")
    undefined = root.get("$defs", {})

    def convert(node: dict[str, Any]) -> Any:
        if "$ref" in node:  # Avro defines a record where it is first used
            name = node["$ref"].rpartition("/")[2]
            return convert(undefined.pop(name)) if name in undefined else name
        if "anyOf" in node:  # a union's default must be of its first type
            return sorted(map(convert, node["anyOf"]), key=lambda member: member != "null")
        if "properties" in node:
            fields = [{"name": name, "type": convert(each)} | _notes(each) for name, each in node["properties"].items()]
            return {"type": "record", "name": node["title"], **_notes(node), "fields": fields}
        if node["type"] == "object":
            return {"type": "map", "values": convert(node["additionalProperties"])}
        if node["type"] == "array":
            return {"type": "array", "items": convert(node["items"])}
        # An enum stays a string, so that a new value does not break old readers.
        return _FORMATS.get(node.get("format", "")) or _PRIMITIVES[node["type"]]

    return {"namespace": "streamer", **convert(root)}


def _notes(node: dict[str, Any]) -> dict[str, Any]:
    return {avro: node[key] for key, avro in (("description", "doc"), ("default", "default")) if key in node}

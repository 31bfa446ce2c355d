"""`streamer schema`."""

import json

import click

from streamer.http.openapi import openapi
from streamer.wire.asyncapi import asyncapi
from streamer.wire.schemas import CONTRACTS, avro_schema, json_schema

_OF_EVENTS = {"json-schema": json_schema, "avro": avro_schema}
_WHOLE = {"asyncapi": asyncapi, "openapi": openapi}


@click.command()
@click.argument("event", type=click.Choice(list(CONTRACTS)), required=False)
@click.option("--format", "form", type=click.Choice([*_OF_EVENTS, *_WHOLE]), default="json-schema", show_default=True)
def schema(event: str | None, form: str) -> None:
    """Print the contract of one event, or of all by name. AsyncAPI describes the topics, OpenAPI the HTTP API."""
    if form in _WHOLE:
        document = _WHOLE[form]()
    else:
        schemas = {name: _OF_EVENTS[form](kind) for name, kind in CONTRACTS.items()}
        document = schemas[event] if event else schemas
    click.echo(json.dumps(document, indent=2))

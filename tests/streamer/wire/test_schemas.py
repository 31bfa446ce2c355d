import json
from pathlib import Path

import fastavro
import jsonschema
import openapi_spec_validator
import pytest
from click.testing import CliRunner

from streamer.commands.schema import schema
from streamer_agents.events import DeadLetter, Review
from tests.streamer.samples import summary

DOCS = Path(__file__).parents[3] / "docs"
EVENTS = {
    "review": Review(review_id="r1", entity_id="e", rating=4),
    "summary": summary(),
    "dead-letter": DeadLetter(
        cause="c", topic="t", partition=0, offset=1, timestamp=2, key=None, value=b"\xff", truncated=False
    ),
}


def printed(*arguments):
    return json.loads(CliRunner().invoke(schema, arguments, catch_exceptions=False).stdout)


@pytest.mark.parametrize("name", EVENTS)
def test_each_event_fits_its_printed_schemas_and_an_empty_one_does_not(name):
    checker = jsonschema.Draft202012Validator(printed(name))
    assert checker.is_valid(json.loads(EVENTS[name].model_dump_json()))
    assert not checker.is_valid({})
    assert fastavro.validate(EVENTS[name].model_dump(), fastavro.parse_schema(printed(name, "--format=avro")))


def test_the_openapi_description_is_valid():
    openapi_spec_validator.validate(printed("--format=openapi"))


@pytest.mark.parametrize("form", ["asyncapi", "openapi"])
def test_the_files_in_the_docs_are_current(form):
    remedy = f"run: streamer schema --format {form} > docs/{form}.json"
    assert json.loads((DOCS / f"{form}.json").read_text()) == printed(f"--format={form}"), remedy

import bz2
import gzip
import io
import json
import lzma
import os
import sys
import tracemalloc
import zipfile
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import pyarrow as pa
import pytest
import zstandard
from hypothesis import given, settings
from hypothesis import strategies as st
from pyarrow import parquet

from streamer import wire
from streamer.files import FileError, read_events, read_reviews, read_rows
from streamer.settings import Settings
from streamer_agents.events import MAX_EVENT_BYTES, BadEventError

ROWS = [{"id": 1, "sku": "p1", "body": "Sturdy.", "stars": 5}, {"id": 2, "sku": "p1", "body": "Flimsy.", "stars": 2}]
EXPECTED = [("p1", "1", "Sturdy.", 5), ("p1", "2", "Flimsy.", 2)]
NESTED = [{key: row[key] for key in ("id", "body", "stars")} for row in ROWS]


def lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def as_parquet(table):
    parquet.write_table(table, written := io.BytesIO())
    return written.getvalue()


def zipped(content):
    with zipfile.ZipFile(written := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("export/reviews", content)
    return written.getvalue()


def brief(events):
    return [(each.entity_id, each.review_id, each.text, each.rating) for each in events]


CONTENTS = {
    "csv": b"id,sku,body,stars\n1,p1,Sturdy.,5\n2,p1,Flimsy.,2\n",
    "jsonl": lines(ROWS),
    "json": b"\xef\xbb\xbf" + json.dumps(ROWS, indent=2).encode(),
    "parquet": as_parquet(pa.Table.from_pylist(ROWS)),
}


@pytest.mark.parametrize("compress", [bytes, gzip.compress, bz2.compress, lzma.compress, zstandard.compress, zipped])
@pytest.mark.parametrize("kind", CONTENTS)
def test_each_format_is_read_compressed_or_not_from_a_file_or_a_pipe(read, monkeypatch, kind, compress):
    content = compress(CONTENTS[kind])
    assert brief(read(content, "export")[0]) == EXPECTED
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=io.BytesIO(content)))
    assert brief(read_reviews([Path("-")])) == EXPECTED


@pytest.mark.parametrize(
    ("document", "given"),
    [
        (json.dumps(ROWS), {}),
        ("".join(json.dumps(row, indent=2) for row in ROWS), {}),
        (json.dumps({"data": ROWS, "total": 2}, indent=1), {}),
        (json.dumps({"reviews": NESTED, "product": {"id": "p1", "rating": 3.5, "title": "Lamp"}}), {}),
        (json.dumps([{"name": "p1", "reviews_data": NESTED}, {"name": "p2", "reviews_data": []}]), {}),
        (lines([{"sku": "p1", "reviews": [row]} for row in NESTED]), {}),
        (json.dumps({"a": {"found": NESTED}, "code": "p1"}), {"rows": "a.found", "map": "entity_id=code"}),
    ],
)
def test_reviews_are_found_in_a_json_document(read, document, given):
    events, rejected = read(document, "a.json", **given)
    assert (brief(events), rejected, {each.title for each in events}) == (EXPECTED, [], {None})


def test_parquet_keeps_nested_columns_and_nanosecond_times(read):
    at = pa.array([1_700_000_000_123_456_789], pa.timestamp("ns"))
    (event,), _ = read(as_parquet(pa.table({"product": [{"id": 7}], "text": ["Good"], "created_at": at})), "a.parquet")
    assert (event.entity_id, event.posted_at) == ("7", datetime(2023, 11, 14, 22, 13, 20, 123456, UTC))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.gz", gzip.compress(CONTENTS["csv"], mtime=0)[:-9]),
        ("a.parquet", CONTENTS["parquet"][:-9]),
        ("a.json", CONTENTS["json"][:-9]),
    ],
)
def test_a_file_that_was_cut_off_is_an_error_of_one_line(read, name, content):
    with pytest.raises(FileError, match=r"\A[^\n]*export it again\Z"):
        read(content, name)


def test_json_that_an_editor_changed_names_the_change(read):
    assert read(lines(ROWS).replace(b"\n", b"\r"), "a.jsonl")[1] == ["1: lines end in a bare CR: convert them to LF"]
    with pytest.raises(FileError, match="starts with a comment"):
        read(b"// reviews\n" + json.dumps({"reviews": ROWS}).encode(), "a.json")


def test_a_file_in_our_contract_is_read_as_the_worker_reads_it(read):
    review = {"review_id": "r1", "entity_id": 7, "text": "NA"}
    changes = [{"summary": "ignored", "score": 87, "date": "?"}, {"rating": 9}, {"rating": 8}, {"deleted": True}]
    changes += [
        {"posted_at": "01/02/2024"},
        {"posted_at": "13/02/2024"},
        {"review_id": None},
        {"data": [{"text": "a"}]},
    ]
    content = [b"not json", b"[1]", *lines(review | change for change in changes).splitlines(), b'{"text": "No ids"}']
    decode, events, rejected = wire.decoder(Settings(domain="hotel")), [], []
    for number, line in enumerate(content, 1):
        try:
            events.append(decode(None, line))
        except BadEventError as error:
            rejected.append(f"{number}: {error}")
    assert read(b"\n".join(content), "a.jsonl", ids_optional=False, domain="hotel") == (events, rejected)
    assert (len(events), events[0].text, events[0].title, events[0].rating) == (4, "NA", None, None)


@pytest.mark.parametrize("pack", [lines, json.dumps])
def test_a_huge_or_deep_row_is_rejected_and_the_next_is_read(read, pack):
    deep = json.loads("[" * 40 + "]" * 40)
    rows = [ROWS[0], ROWS[0] | {"x": "x" * MAX_EVENT_BYTES}, ROWS[0] | {"x": deep}, ROWS[1]]
    events, rejected = read(pack(rows), "a.json")
    assert brief(events) == EXPECTED
    assert [cause.split(": ")[1] for cause in rejected] == ["larger than 256 KiB", "nested more than 32 levels deep"]


def test_standard_input_yields_each_line_before_the_next_is_sent(monkeypatch):
    reading, writing = os.pipe()
    with open(reading, "rb") as stream, open(writing, "wb", buffering=0) as sender:  # noqa: PTH123
        monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=stream))
        events = read_events([Path("-")], Settings(), reject=lambda place, cause: None)
        sender.write(b"garbage, first\n")
        for number, (row, expected) in enumerate(zip(ROWS, EXPECTED, strict=True), 2):
            sender.write(lines([row]))
            place, event = next(events)
            assert (place, *brief([event])) == (f"stdin:{number}", expected)


@pytest.mark.parametrize("pack", [lines, lambda rows: json.dumps({"reviews": rows, "sku": "p1"}).encode()])
def test_memory_does_not_grow_with_the_file(tmp_path, pack):
    peaks = []
    for size in 600, 3000:
        (path := tmp_path / "a.json").write_bytes(
            pack([{"id": n, "sku": "p1", "body": "word " * 400} for n in range(size)])
        )
        tracemalloc.start()
        assert sum(1 for _ in read_reviews([path])) == size
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.3 * peaks[0]


def test_rows_with_only_a_text_keep_their_other_keys_and_their_order(tmp_path):
    (path := tmp_path / "a.jsonl").write_bytes(lines([{"text": "A", "labels": [1]}, {"labels": []}, {"body": "C"}]))
    assert list(read_rows(path)) == [{"text": "A", "labels": [1]}, {"labels": []}, {"body": "C", "text": "C"}]


@settings(max_examples=150)
@given(st.sampled_from(list(CONTENTS)), st.integers(0, 200), st.binary(max_size=6), st.integers(0, 6))
def test_a_damaged_file_gives_rejections_or_our_own_error(read, kind, at, inserted, dropped):
    try:
        events, _ = read(CONTENTS[kind][:at] + inserted + CONTENTS[kind][at + dropped :], f"a.{kind}")
    except FileError as error:
        assert "\n" not in str(error)
    else:
        assert len(events) <= len(ROWS) + 1

import csv
import io
from datetime import UTC, datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from streamer.files import FileError

HEADER = "review_id,entity_id,text,rating\n"
ROWS = 'r1,007,"Warm, and ""cosy"".",4.5\nr2,007,Slow.,2\n'
EXPECTED = [("r1", "007", 'Warm, and "cosy".', 4.5), ("r2", "007", "Slow.", 2)]


def brief(events):
    return [(each.review_id, each.entity_id, each.text, each.rating) for each in events]


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + (HEADER + ROWS).replace("\n", "\r\n"),
        (HEADER + ROWS).replace("\n", "\r"),
        "Review export\nMade on,2024-01-31\n\n" + HEADER + ROWS + ",,,\n",
        'sep=;\nReview ID ;Entity ID;Text;Rating (1-5)\nr1;007;"Warm, and ""cosy"".";4,5\nr2;007;Slow.;2\n',
        'review_id\tentity_id\ttext\trating\nr1\t007\t"Warm, and ""cosy""."\t4.5\nr2\t007\tSlow.\t2\n',
        'review_id\tentity_id\ttext\trating\nr1\t007\tWarm, and "cosy".\t4.5\nr2\t007\tSlow.\t2\n',
        'review_id, entity_id, text, rating,\nr1, 007, "Warm, and ""cosy"".", 4.5,\nr2, 007 , Slow., 2,\n',
        HEADER + ROWS.replace("r2", "\ufeff" + HEADER + "r2"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(read, content):
    events, rejected = read(content)
    assert (brief(events), rejected) == (EXPECTED, [])


def test_a_tsv_that_does_not_quote_keeps_a_text_that_starts_with_a_quote(read):
    events, rejected = read('sku\ttext\np1\t"Waterproof it is not.\np1\tFine.\n', "a.tsv")
    assert ([each.text for each in events], rejected) == (['"Waterproof it is not.', "Fine."], [])


@settings(max_examples=60)
@given(st.lists(st.text('ab ,;|\t"\n\ré', max_size=12), min_size=1, max_size=4), st.sampled_from(",;\t|"))
def test_any_text_that_a_csv_writer_wrote_comes_back(read, texts, delimiter):
    texts, written = [f"x{text}x" for text in texts], io.StringIO()
    csv.writer(written, delimiter=delimiter).writerows([("sku", "text"), *(("p1", text) for text in texts)])
    assert [each.text for each in read(written.getvalue())[0]] == texts


def test_bad_rows_are_reported_by_line_and_the_rest_go_on(read):
    rows = [
        b'r1,e,"Two\nlines",5',
        b"r2,e,Good, cheap,4",
        b"r3,,Fine,3",
        b"r4,e,Caf\xe9,3",
        b'r5,e,"a"b,1',
        b"r6,e,Ok,3",
    ]
    events, rejected = read(HEADER.encode() + b"\r\r\n".join([*rows, b"Total,,,4", b'r7,e,"Cut off\nhere']))
    assert [each.review_id for each in events] == ["r1", "r6"]
    assert rejected == [
        "4: 5 cells, not 4: quote a text with a separator in it",
        "5: entity_id: it is empty",
        "6: not utf-8 text: set --encoding, such as cp1252",
        "7: a quote is not closed or doubled",
        "9: a row of totals, not a review",
        "10-11: a quote is not closed or doubled",
    ]


def test_another_encoding_is_asked_for_and_then_read(read):
    content = (HEADER + ROWS).encode("utf-16")
    with pytest.raises(FileError, match="--encoding"):
        read(content)
    assert brief(read(content, encoding="utf-16")[0]) == EXPECTED


@pytest.mark.parametrize(
    ("content", "given", "message"),
    [
        ("sku,rating,notes\np1,5,Good\n", {}, "no column for text among sku, rating, notes: name it with --map text="),
        ("text,rating\nGood,5\n", {}, r"no column for entity_id .*--map entity_id=COLUMN \(or --entity"),
        (
            "sku,remarks\np1,Good\n",
            {"map": {"text": "remark"}},
            "no column remark for --map text: did you mean remarks",
        ),
        ("sku,pros\np1,Good\n", {"map": {"text": "pros+cons"}}, "no column cons"),
        ("sku,text,score\np1,Good,9\np1,Bad,4\np1,Fine,7\n", {}, "ratings up to 9 in score: .*--scale 1-10"),
        ("sku,text,date\np1,Good,01/02/2024\n", {}, "01/02/2024 can be read two ways: set --date-order"),
    ],
)
def test_a_file_that_would_be_misread_is_refused_in_one_line_with_the_fix(read, content, given, message):
    with pytest.raises(FileError, match=message) as raised:
        read(content, **given)
    assert "\n" not in str(raised.value)


def test_one_clear_date_settles_the_others_however_late_it_comes(read):
    events, _ = read("sku,text,date\n" + "p1,Good,01/02/2024\n" * 600 + "p1,Good,13/02/2024\n")
    assert events[0].posted_at == datetime(2024, 2, 1, tzinfo=UTC)


def test_an_id_and_a_title_that_are_the_products_do_not_merge_its_reviews(read):
    events, _ = read("id,asins,title,reviews.text\n" + "".join(f"AV1,B1,Kettle,Text {n}\n" for n in range(3)))
    assert (len({each.review_id for each in events}), {each.title for each in events}) == (3, {None})


def test_a_count_is_not_taken_for_the_text(read):
    with pytest.raises(FileError, match="no column for text"):
        read("sku,remarks,comments\n" + "p1,Good,0\n" * 3)
    assert read("sku,text,likes,dislikes\np1,Good,3,0\n")[0][0].text == "Good"


def test_a_moderation_column_that_is_not_applied_is_pointed_out(read, capsys):
    read("sku,text,Status\np1,Buy pills,spam\n")
    assert "--map status=Status" in capsys.readouterr().err


def test_numbered_columns_pass_over_a_header(read):
    events, rejected = read(HEADER + ROWS, map="review_id=1;entity_id=2;text=3;rating=4")
    assert (brief(events), rejected) == (EXPECTED, [])


def test_a_workbook_is_read_from_the_sheet_and_row_that_hold_reviews(read):
    rows = [
        ["Export"],
        [],
        [None, "ID", "Hotel", "Review", "Stars", "Date"],
        [None, 7, 12.0, "Quiet.", 4, datetime(2024, 1, 2)],
    ]
    (event,), rejected = read(workbook(Notes=[["Read me"]], Data=rows), "a.xlsx")
    assert (brief([event]), event.posted_at, rejected) == (
        [("7", "12", "Quiet.", 4)],
        datetime(2024, 1, 2, tzinfo=UTC),
        [],
    )


def test_reviews_on_a_second_sheet_are_not_dropped_silently(read):
    content = workbook(May=[["sku", "text"], ["p1", "Good"]], June=[["sku", "text"], ["p1", "Bad"]])
    with pytest.raises(FileError, match=r"several sheets \(May, June\).*--rows"):
        read(content, "a.xlsx")
    assert [each.text for each in read(content, "a.xlsx", rows="June")[0]] == ["Bad"]

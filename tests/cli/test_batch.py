import json
from datetime import date

import pytest

from wonjang.cli.batch import run_batch
from wonjang.cli.terminal import harmless
from wonjang.errors import InputError
from wonjang.law.dates import read_day


def replies(tmp_path, capsys, data):
    path = tmp_path / "rows.jsonl"
    path.write_bytes(data)
    run_batch(path, "text", "2020-01-01", lambda text, day: {"text": text, "day": day})
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_rows_come_back_in_order_however_the_file_was_saved(tmp_path, capsys, encoding, line_end):
    rows = line_end.join(['{"id": 1, "text": "가상 문장"}', "", '{"id": "b", "text": "둘", "as_of": "2021-02-03"}'])
    assert replies(tmp_path, capsys, rows.encode(encoding)) == [
        {"id": 1, "text": "가상 문장", "day": "2020-01-01"},
        {"id": "b", "text": "둘", "day": "2021-02-03"},
    ]


@pytest.mark.parametrize(
    ("row", "row_id"),
    [
        ("{", None),
        ("[]", None),
        ('{"text": "x"}', None),
        ('{"id": 1}', 1),
        ('{"id": 1, "text": "x", "as_of": "어제"}', 1),
    ],
)
def test_a_bad_row_gives_an_error_and_the_batch_goes_on(tmp_path, capsys, row, row_id):
    bad, good = replies(tmp_path, capsys, f'{row}\n{{"id": 2, "text": "x"}}'.encode())
    assert (bad.keys(), bad["id"], good["id"]) == ({"id", "error"}, row_id, 2)


@pytest.mark.parametrize("typed", ["2026-06-05", "2026. 6. 5.", "2026년 6월 5일", "20260605", " 2026/6/5 "])
def test_dates_are_read_as_people_type_them(typed):
    assert read_day(typed) == date(2026, 6, 5)


@pytest.mark.parametrize("typed", ["2026-02-30", "06/05/2026", ""])
def test_an_impossible_or_ambiguous_date_is_refused(typed):
    with pytest.raises(InputError, match="YYYY-MM-DD"):
        read_day(typed)


def test_text_cannot_drive_the_terminal():
    assert harmless("가\x1b[2J\u202e\n나") == "가\ufffd[2J\ufffd\n나"

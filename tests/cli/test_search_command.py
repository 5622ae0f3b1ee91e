import json
from functools import partial

import pytest


@pytest.fixture
def search(cli):
    return partial(cli, "search", "--sample", "--as-of", "2026-06-05")


def test_json_lists_as_many_hits_of_that_kind_as_asked(search):
    code, out, _ = search("보증금 반환", "--json", "--kind", "decision", "-k", "2")
    hits = json.loads(out)["hits"]
    assert (code, len(hits)) == (0, 2)
    assert all("법원 " in hit["ref"] for hit in hits)


def test_the_list_says_that_it_is_invented_and_warns_of_an_overruling(search):
    _, out, _ = search("대법원 2016다900101")
    assert "가상 자료" in out
    assert "주의: 뒤의 판례" in out


def test_a_bad_row_does_not_stop_a_batch(search, tmp_path):
    rows = [{"id": "a", "query": " "}, {"id": "b", "query": "연차휴가"}]
    (tmp_path / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    code, out, _ = search("--batch", str(tmp_path / "rows.jsonl"))
    first, second = map(json.loads, out.splitlines())
    assert (code, "error" in first, second["hits"][0]["ref"]) == (0, True, "가상근로법 제7조")


def test_no_query_is_an_error_of_use(search):
    code, _, err = search()
    assert (code, "검색어" in err) == (2, True)

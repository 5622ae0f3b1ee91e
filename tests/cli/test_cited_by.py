import json
from functools import partial

import pytest


@pytest.fixture
def cited_by(cli):
    return partial(cli, "cited-by", "--sample")


def test_it_marks_the_overruling_decision(cited_by):
    assert "[변경ㆍ파기] 대법원 2022. 5. 19. 선고 2021다900202 전원합의체 판결" in cited_by("대법원", "2016다900101")[1]


def test_a_shortened_list_says_how_much_it_leaves_out(cited_by):
    assert "나머지 3건" in cited_by("가상주택임대차법 제4조", "-k", "1")[1]
    found = json.loads(cited_by("가상주택임대차법 제4조", "-k", "1", "--json")[1])
    assert (found["total"], len(found["decisions"])) == (4, 1)


def test_what_is_no_ref_is_an_error_of_use(cited_by):
    code, printed, errors = cited_by("보증금")
    assert (code, printed) == (2, "")
    assert "민법 제750조" in errors

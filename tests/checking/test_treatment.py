import pytest

from wonjang.checking.sources import id_of, read_source
from wonjang.citations.reader import read_citations
from wonjang.corpus.citing.overrulings import find_overruled
from wonjang.corpus.citing.strikes import find_struck
from wonjang.law.decisions import Decision
from wonjang.law.refs import CaseNumber

EARLIER = "대법원 2001. 2. 9. 선고 2000다900001 판결"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("대법원 2016다900101", "review overruled"),
        ("대법원 2010다910001", "review decision_cited_only overruled"),
        ("대법원 2014다920004", "verified"),  # only a dissent would change it
        ("부산고등법원 2013나920006", "review reversed"),
        ("서울고등법원 2020나9000707", "verified"),  # the appeal was dismissed
        ("가상근로법 제8조", "review struck_down"),
        ("가상나룻배법 제8조", "review struck_down struck_down struck_down"),
        ("가상나룻배법 제8조 제2호", "review struck_down"),
        ("가상나룻배법 제8조 제4호", "verified"),
        ("가상나룻배법 제6조", "verified"),  # upheld in the same order
        ("가상나룻배법 제9조", "review struck_down"),  # known only from a 판시사항
        ("가상나룻배법 제10조", "verified"),
        ("가상온천법 제3조", "verified struck_down_earlier"),
        ("가상온천법 제4조", "review struck_down"),  # respelt since, and no more
        ("구 가상목욕탕법(2022. 1. 5. 법률 제93001호로 개정되기 전의 것) 제3조", "review struck_down"),
    ],
)
def test_later_decisions_leave_their_mark(outcome, text, expected):
    assert outcome(text) == expected


def test_an_overruling_is_named_with_its_passage(check):
    (finding,) = check("대법원 2016다900101").citations[0].findings
    assert "대법원 2022. 5. 19. 선고 2021다900202 전원합의체 판결" in finding.message
    assert finding.source_says.endswith("배치되는 범위에서 변경하기로 한다.")


@pytest.mark.parametrize(
    ("ref", "barred"),
    [
        ("대법원 2016다900101", True),
        ("부산고등법원 2013나920006", True),
        ("가상근로법 제8조", True),
        ("가상나룻배법 제9조", False),
        ("대법원 2019다900505", False),
    ],
)
def test_what_no_longer_stands_cannot_be_evidence(office, ref, barred):
    corpus = office.corpus
    (lookup,) = office.checker.look_up(read_citations(ref, corpus.names), corpus.date)
    assert bool(read_source(corpus, id_of(lookup.found), corpus.date).caveat) == barred


@pytest.mark.parametrize(
    ("sections", "overruled"),
    [
        ({"cited_cases": f"{EARLIER}(변경), 대법원 2002. 2. 8. 선고 2001다900002 판결"}, True),
        ({"cited_cases": f"{EARLIER}(공2001상, 12)(폐기)"}, True),
        ({"cited_cases": EARLIER}, False),
        ({"opinion": f"이와 달리 본 {EARLIER}은 이 판결의 견해에 배치되는 범위에서 변경한다."}, True),
        ({"opinion": f"이와 달리 본 {EARLIER}은 변경되어야 한다."}, False),
        ({"opinion": f"원고는 견해가 다른 {EARLIER}을 변경한다고 주장한다."}, False),
        ({"opinion": f"그렇게 보아야 하므로({EARLIER} 참조, 이와 다른 견해는) 폐기한다."}, False),
        ({"holdings": f"[대법관 갑을의 반대의견] 견해가 다른 {EARLIER}은 변경하기로 한다."}, False),
    ],
)
def test_only_the_court_itself_overrules(sample_corpus, sections, overruled):
    decision = Decision("가상", "대법원", (CaseNumber(2010, "다", 900003),), None, "가상 사건", **sections)
    found = [str(each.ref) for each in find_overruled(decision, sample_corpus.names)]
    assert found == ["대법원 2000다900001"] * overruled


@pytest.mark.parametrize(
    ("order", "struck"),
    [
        ("가상근로법 제3조 제1항은 헌법에 위반된다.", ["3 제1항 위헌"]),
        ("가상근로법 제3조는 헌법에 위반되지 아니한다.", []),
        ("가상근로법 제3조는 헌법에 위반되지 아니하고, 같은 법 제4조는 헌법에 위반된다.", ["4 위헌"]),
        ("가상근로법 제9조 중 제4조에 관한 부분은 헌법에 위반된다.", ["9 위헌 일부"]),
        ("가상근로법 제9조 “야간” 부분 중 제8조에 관한 부분은 헌법에 위반된다.", ["9 위헌 일부"]),
        ("가상근로법 제5조는 제3조의 해고에 적용하는 한 헌법에 위반된다.", ["5 한정위헌"]),
        ("가상근로법 제5조부터 제7조까지는 헌법에 합치되지 아니한다.", [f"{n} 헌법불합치" for n in (5, 6, 7)]),
        ("1. 가상근로법 제3조에 대한 청구를 각하한다.\n2. 같은 법 제4조는 헌법에 위반된다.", ["4 위헌"]),
    ],
)
def test_an_order_strikes_its_subject_and_nothing_else_that_it_names(sample_corpus, order, struck):
    opinion = f"【주 문】\n{order}\n【이 유】"
    decision = Decision("가상", "헌법재판소", (CaseNumber(2010, "헌바", 901),), None, "가상 사건", opinion=opinion)
    found = [
        " ".join(filter(None, (str(each.article), str(each.pinpoint), each.ruling.value, each.portion and "일부")))
        for each in find_struck(decision, sample_corpus.names)
    ]
    assert found == struck

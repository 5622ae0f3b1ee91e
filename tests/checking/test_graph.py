from tests.checking.shelf import decision
from wonjang import Wonjang
from wonjang.corpus import sample
from wonjang.corpus.citing.edges import read_edges
from wonjang.law.decisions import Decision
from wonjang.law.refs import CaseNumber


def test_a_law_that_only_decisions_name_is_known_and_its_fate_is_told(check):
    (citation,) = check("따라서 가상인력거법 제3조").citations
    assert (citation.ref, citation.status) == ("가상인력거법 제3조", "unchecked")
    assert "2001년이 마지막이고 2건은 구법" in citation.findings[0].message


def test_a_short_name_that_courts_agree_on_is_learnt(check):
    assert [(each.ref, each.status) for each in check("가나법 제3조").citations] == [("가상나룻배법 제3조", "verified")]


def test_a_headnote_ties_each_article_to_its_point_and_follows_a_renumbering(sample_corpus):
    listed = "[1] 구 가상근로법 제30조(현행 제3조 참조) / [2][3] 가상손해배상법 제2조"
    citing = Decision("가상", "대법원", (CaseNumber(2020, "다", 900001),), None, "가상 사건", cited_provisions=listed)
    articles, _ = read_edges(citing, sample_corpus.names)
    assert {(edge.law, edge.article.number, edge.point, edge.moved) for edge in articles} == {
        ("가상근로법", 30, 1, True),
        ("가상근로법", 3, 1, False),
        ("가상손해배상법", 2, 2, False),
        ("가상손해배상법", 2, 3, False),
    }


def test_a_later_import_adds_a_treatment_and_a_corrected_file_takes_it_back(home, tmp_path):
    Wonjang(home).library.add(sample.TEXTS)
    later = decision("2023다900606", "2024-02-15", 참조판례="대법원 2020. 10. 15. 선고 2019다900505 판결(변경)")
    seen = []
    for text in (later, later.replace("(변경)", "")):
        (tmp_path / "later.md").write_text(text, "utf-8")
        Wonjang(home).library.add(tmp_path / "later.md")
        office = Wonjang(home)
        seen.append((office.check("대법원 2019다900505").citations[0].status, office.cited_by("2019다900505").total))
    assert seen == [("review", 1), ("verified", 1)]

"""All the law here is invented (가상)."""

from wonjang.grounding.atoms import Section, article_claims, decision_claims
from wonjang.law.decisions import Decision
from wonjang.law.refs import CaseNumber, Numbered, Pinpoint
from wonjang.law.statutes import Article, Clause

ARTICLE = Article(
    Numbered(3),
    "보관",
    (
        Clause(Pinpoint(1), "보관업자는 물건을 돌려주어야 한다. 다만, 보관료를 받지 못한 때에는 그러하지 아니하다."),
        Clause(Pinpoint(2), "전항의 물건은 다음 각 호와 같다."),
        Clause(Pinpoint(2, Numbered(1)), "가구"),
        Clause(Pinpoint(2, Numbered(2)), "삭제", deleted=True),
        Clause(Pinpoint(3), "제1항은 제9조제2항의 창고에 준용한다."),
    ),
)


def test_a_proviso_stays_with_its_rule_and_an_item_with_its_lead_in():
    assert [(str(claim.pinpoint), claim.text) for claim in article_claims(ARTICLE)][:2] == [
        ("제1항", ARTICLE.clauses[0].text),
        ("제2항 제1호", "전항의 물건은 다음 각 호와 같다. 가구"),
    ]


def test_a_claim_knows_which_paragraphs_of_its_own_article_it_names():
    assert [claim.refers_to for claim in article_claims(ARTICLE)] == [(), (1,), (1,)]


def test_a_dissent_ends_at_the_next_point_and_each_question_stands_alone():
    decision = Decision(
        "가상",
        "대법원",
        (CaseNumber(2020, "다", 900001),),
        None,
        "가상 사건",
        issues="[1] 보관료를 청구할 수 있는지 여부(적극) / 그 시효가 진행하는지 여부(소극)",
        holdings="[1] [다수의견] 보관료를 청구할 수 있다. 다만 약정이 있으면 다르다.\n"
        "[대법관 갑의 반대의견] 보관료를 청구할 수 없다.\n[2] 손해는 맡긴 사람이 증명한다.",
    )
    assert [(claim.section, claim.point, claim.minority) for claim in decision_claims(decision)] == [
        (Section.HOLDING, "1", None),
        (Section.HOLDING, "1", "반대의견"),
        (Section.HOLDING, "2", None),
        (Section.ISSUE, "1", None),
        (Section.ISSUE, "1", None),
    ]

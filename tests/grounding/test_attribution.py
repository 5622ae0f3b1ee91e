import pytest
from hypothesis import given
from hypothesis import strategies as st

from wonjang.citations.reader import read_citations
from wonjang.grounding.attribution import Role, attribute

FOURTH, EIGHTH = "가상주택임대차법 제4조", "가상주택임대차법 제8조"


@pytest.fixture(scope="session")
def said(sample_corpus):
    return lambda text: attribute(text, read_citations(text, sample_corpus.names))


@pytest.mark.parametrize(
    ("text", "statements"),
    [
        (f"보증금을 돌려준다({FOURTH}).", ["보증금을 돌려준다."]),
        (f"- **{FOURTH}**에 따르면 보증금을 돌려준다. 비가 온다.", ["보증금을 돌려준다."]),
        (f"보증금을 돌려준다. ({FOURTH})", ["보증금을 돌려준다."]),
        (f"보증금을 돌려주고({FOURTH}), 채권은 소멸한다({EIGHTH}).", ["보증금을 돌려주고", "채권은 소멸한다."]),
        (f"보증금을 돌려준다({FOURTH}, {EIGHTH} 참조).", ["보증금을 돌려준다."] * 2),
        (f"보증금을 돌려주어야 하므로({FOURTH}) 청구는 이유 있다.", ["보증금을 돌려주어야 하므로"]),
        (f"{FOURTH}는 다음과 같이 정한다.\n보증금을 돌려준다.", ["다음과 같이 정한다. 보증금을 돌려준다."]),
        (f"- **{FOURTH}**: 돌려준다. 이자도 준다.\n- 비가 온다.", ["돌려준다. 이자도 준다."]),
        (f"| 돌려준다. 이자도 준다. | {FOURTH} |\n| 비가 온다. | |", ["돌려준다. 이자도 준다."]),
        (f"돌려준다[^1]. 비가 온다. 이자도 준다.[^1]\n\n[^1]: {FOURTH}", ["돌려준다. 이자도 준다."]),
        (f"## 관련 법령\n\n### {FOURTH}\n\n돌려준다.", ["돌려준다."]),
        (f"- {FOURTH}\n- {EIGHTH}\n\n비가 온다.", ["", ""]),
        (f"참조: {FOURTH}\n\n비가 온다.", [""]),
        (f"준다({FOURTH}, {EIGHTH}). 비가 온다.\n\n관련 법령: {FOURTH}, {EIGHTH}", ["준다.", "준다.", "", ""]),
    ],
)
def test_the_words_that_each_citation_stands_behind(said, text, statements):
    assert [each.statement for each in said(text)] == statements


@pytest.mark.parametrize(
    ("text", "role"),
    [
        (f"{FOURTH}에 따르면 보증금을 돌려주어야 한다.", Role.LAW),
        (f"피고는 {FOURTH}에 따라 보증금을 돌려주었다.", Role.FACTS),
        (f"원고는 {FOURTH}에 따라 이자가 붙는다고 주장한다.", Role.ARGUMENT),
        (f"{FOURTH}는 상가에는 적용되지 않는다.", Role.DISCLAIMER),
        (f"{FOURTH}에 따른 보증금을 받은 사람은 그 사실을 다음 달 말일까지 관할 세무서에 알려야 한다.", Role.NAMING),
        (f"{FOURTH}에 따른 보증금은 임대차가 끝나고 나서 열흘 안에 임차인에게 모두 돌려주어야 한다.", Role.LAW),
        (f"의뢰인은 열흘 전에 이사하였으므로 {FOURTH}에 따라 보증금을 받을 수 있습니다.", Role.FACTS),
        (f"보증금은 열흘 안에 돌려주어야 하나요({FOURTH})?", Role.DISCLAIMER),
        (f"종전에는 시효가 5년이었습니다({EIGHTH}).", Role.DISCLAIMER),
        (f"그 조례는 “{FOURTH}의 보증금은 시장이 갚는다.”라고 정한다.", Role.DISCLAIMER),
        (f"2. 소멸시효({EIGHTH})", Role.TOPIC),
        (f"| 소멸시효 | 5년 | {EIGHTH} |", Role.LAW),
        (f"관련 법령: {FOURTH} 참조", Role.MENTION),
    ],
)
def test_roles(said, text, role):
    assert said(text)[0].role is role


@given(
    st.lists(
        st.sampled_from(
            [
                FOURTH,
                EIGHTH,
                "(",
                ")",
                "\n",
                ". ",
                ", ",
                "에 따라 ",
                "소멸한다",
                "하고",
                " 참조",
                "**",
                "다만 ",
                "|",
                "[1]",
            ]
        ),
        max_size=12,
    )
)
def test_each_citation_has_one_attribution_that_lies_in_the_text(said, pieces):
    text = "".join(pieces)
    for index, each in enumerate(said(text)):
        assert index in each.cited
        assert (each.span is None) == (each.role is Role.MENTION)
        assert each.span is None or 0 <= each.span[0] < each.span[1] <= len(text)

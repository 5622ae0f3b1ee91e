import pytest

from wonjang.citations.forms import Basis, DecisionCitation, Origin, StatuteCitation
from wonjang.citations.names import LawNames
from wonjang.citations.reader import read_citations
from wonjang.law.refs import StatuteRef

# The reader knows names only, so these tests say nothing of what any law provides. Numbers and dates are invented.
NAMES = LawNames(
    [
        *["대한민국헌법", "민법", "난민법", "형법", "군형법", "상법", "관세법", "민사소송법", "민사소송규칙"],
        *["근로기준법", "근로기준법 시행령", "근로기준법 시행규칙", "소득세법", "소득세법 시행령", "주택임대차보호법"],
        *["개인정보 보호법", "상속세 및 증여세법", "국가를 당사자로 하는 계약에 관한 법률", "공무원보수규정"],
        *["아동ㆍ청소년의 성보호에 관한 법률", "119구조ㆍ구급에 관한 법률", "구강보건법", "가상주택법"],
        *["가상(假想)산업 진흥법", "가상(假想)산업 진흥법 시행령", "가상증-19 특별법", "민법제9조의시행에관한규정"],
    ],
    short={"가주법": "가상주택법"},
    mentioned=["가상폐지법"],
)


def spell(citation):
    """The ref, with ~ for a guess, ? for an unknown law or court, and the kind of whatever is no statute."""
    if isinstance(citation, StatuteCitation):
        law = citation.law or f"?{citation.written_law}"
        ref = StatuteRef(law, citation.article, citation.pinpoint, citation.part)
        origin = "" if citation.origin is Origin.STATUTE else f" <{citation.origin}>"
        return f"{'~' * (citation.basis is Basis.GUESSED)}{ref}{origin}"
    if isinstance(citation, DecisionCitation):
        day = citation.decided
        dated = f" {day.year}-{day.month}-{day.day}" if day else ""
        return f"{citation.court or '?'} {','.join(map(str, citation.numbers))}{dated}"
    return f"<{citation.what}>"


@pytest.fixture(scope="session")
def names():
    return NAMES


@pytest.fixture(scope="session")
def read():
    return lambda text: read_citations(text, NAMES)


@pytest.fixture(scope="session")
def refs(read):
    return lambda text: "; ".join(map(spell, read(text)))

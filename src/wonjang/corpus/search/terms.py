"""Text as search terms: the syllable pairs of each word's stem.

Pairs find a word inside a compound and under any spacing, and need no dictionary that takes seconds to load.
"""

import re
import unicodedata
from functools import lru_cache
from operator import add

# A number takes its unit along, so that 제3조의2 and 30일 leave no stray syllable; 甲 takes its particle.
_WORD = re.compile(
    r"제?\d[\d,.]*(?:[조항호년월일원회세명차분시만천억여개건급]|의\d+)*|[甲乙丙丁戊][가-힣]{0,2}|([가-힣]{1,60}|[a-z]{2,60}|[一-鿿]{2,60})"
)
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_PARTICLE = (
    r"(?:들)?(?:(?:에게|한테|에|께|으로|로)(?:서|써)?(?:부터)?|부터|까지|보다|처럼|마다|조차|끼리|밖에|대로|이?라고|이?라도|와|과|만|뿐)?"
    r"(?:으로|은|는|을|를|이|가|의|도|만|이?나|이?란|이?라는|이?라면|이?랑|요)?"
)
_VERB = (
    r"적?당?(?:(?:하(?![자수천도])|했|되|됐|돼|됩|합니|한다|해(?=[서야도요주줘준달왔])|시[키켜켰킨킬]|받|입니|이었|였|이[고며다면어지므에])"
    r"[였었았겠왔으어아여고며면서도는은을를던지만나거기게다라야자니습요데까가에의로므려록더든냐하한할했합해함음이오세시주줘준달]*"
    r"|[한할된될인](?:[지데까]요?|지[는를도])|[한된]가요?|인가요|[할될]수|[한할된될해]|된다[고는면]?|[함됨](?:[은을이에과]|으로써?|에도)?)"
    r"|적(?:인|으로)?|이거나"
)
_ENDING = re.compile(f"{_VERB}|{_PARTICLE}")
_INFLECTED = re.compile(f"(..+?)(?:{_ENDING.pattern})")
_ONE_SYLLABLE = re.compile(
    r"(.)(?:[은는을를에]|에[서게는도]|으로)|([돈빚집땅차죄형술약법몫벌물불말글욕개딸])[이가의도만과와]"
)
# Nouns whose last syllable looks like a particle or an ending.
_WHOLE_NOUNS = frozenset(
    """차이 높이 사이 나이 아이 길이 린이 양이 허가 평가 인가 대가 국가 시가 상가 단가 지가 증가 휴가 참가 주가 환가 소가 추가
    원가 물가 동의 심의 이의 협의 명의 결의 합의 주의 편의 회의 범의 혐의 고의 신의 정의 악의 선의 재의 쟁의 임의 강의 결과 효과
    부과 성과 경과 전과 도과 중과 초과 통과 근로 도로 경로 진로 통로 차로 과로 선로 항로 행로 정도 인도 용도 제도 한도 양도 보도
    명도 지도 시도 속도 매도 부도 강도 연도 년도 농도 절도 철도 수도 궤도 미만 항만 태만 기만 권한 제한 기한 상한 하한 북한 시한
    연한 역할 분할 관할 결함 포함 손해 피해 상해 침해 재해 화해 장해 방해 공해 살해 사해 가해 유해 취하 각하 이하 지하 인하
    목적 국적 호적 면적 선적 실적 지적 용적 제적 추적 정당 해당 수당 배당 부당 상당 저당""".split()  # noqa: SIM905
)


def plain(text: str) -> str:
    """Composed Hangul and half-width lower-case letters, with the dot that joins words as a space."""
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text).replace("ㆍ", " ")).casefold()


def words(text: str) -> list[str]:
    """The words of a `plain` text."""
    return [word for word in _WORD.findall(text) if word]


def stems(text: str) -> list[str]:
    return [stem(word) for word in words(plain(text))]


@lru_cache(50_000)
def stem(word: str) -> str:
    """The word without its particles and endings."""
    if len(word) <= 3 and (short := _ONE_SYLLABLE.fullmatch(word)):
        return short[1] or short[2]
    inflected = _INFLECTED.fullmatch(word)
    cut = len(inflected[1]) if inflected else len(word)
    ends_in_noun = word[cut - 1 : cut + 1] in _WHOLE_NOUNS and _ENDING.fullmatch(word, cut + 1)
    return word[: cut + 1] if ends_in_noun and word[cut - 2 : cut] not in _WHOLE_NOUNS else word[:cut]


def pairs(word: str) -> list[str]:
    return list(map(add, word, word[1:])) or [word]


def terms(text: str) -> list[str]:
    return [pair for word in stems(text) for pair in pairs(word)]

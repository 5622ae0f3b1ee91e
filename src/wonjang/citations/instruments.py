"""What the words of a name tell without any list of laws: its kind, where it begins, and whether it is a name at all."""

import re

from wonjang.citations.forms import Origin


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


POINTERS = _words("같은 동 위 이 본 그 당해 해당 상기 앞의")
# Said of whichever law is under discussion.
GENERIC_LAWS = _words("법 법률 구법 신법 개정법 개정법률 현행법 종전법 모법 특례법 특별법 특별조치법 특조법 기본법")
GENERIC_DECREES = _words("영 령")
GENERIC_OTHERS = _words("규칙 규정 조례 고시 훈령 예규 지침 협약 조약 협정 기준 세칙")
OLD_MARKS = _words("구 종전 종전의 개정전 옛")
_ORDINARY_WORDS = re.compile(
    r"(?:.*(?:방|[불적편탈합수기해요문어화용비마필작공])(?<![가-힣]{2}[수기해요문어화용비마필작공적합])법|.*방법|위법|입법|사법|.*(?:명령|연령|수령|횡령)|가령|설령|대통령"
    r"|(?:관계|관련|근거|적용|해당|참조)?(?:법령|법률|규정|기준)|.*(?:강행|임의|처벌|벌칙|특별|예외|간주|경과|준용|양벌|정의|금지|일반|단서|본문|개정)규정)"
)
_COUNTRY = (
    "독일|일본|미국|프랑스|영국|중국|중화인민공화국|대만|스위스|오스트리아|이탈리아|스페인|네덜란드|러시아|캐나다|호주|베트남|필리핀|태국|인도네시아"
    "|싱가포르|홍콩|몽골|북한|조선민주주의인민공화국|유럽연합|유럽|EU|캘리포니아|뉴욕|델라웨어|파나마|라이베리아|브라질|멕시코|스웨덴|벨기에|바이마르|로마|연방|외국"
)
FOREIGN_WORD = re.compile(rf"(?:{_COUNTRY})(?:국|주|연방)?의?|미합중국|일본국")
# What makes the law after it foreign: 일본 「, 독일의 구, or "프랑스의 경우" earlier in the clause.
FOREIGN_LEAD = re.compile(
    rf"""(?<![가-힣])(?P<country>{FOREIGN_WORD.pattern})
    (?:\s?(?:(?:구|개정|현행|신|수정|개정\s?전의?)\s?)?[「‘]?
    |(?P<topic>\s경우|에서는|에서도)(?:(?!우리|한국|대한민국|국내|달리|[으지]만|[고며나데],|다\.)[^\n]){{1,40}})\Z""",
    re.VERBOSE,
)
# A country as the topic of the sentence, which leaves it open whose 민법 comes later.
FOREIGN_TOPIC = re.compile(
    rf"(?<![가-힣])({_COUNTRY})(?:의\s경우|에서?[는도])(?:(?!우리|한국|국내|달리|지만|다\.)[^\n])*\Z"
)
_FOREIGN_NAME = re.compile(rf"(?:{_COUNTRY})(?!인|환|법자문)|(?:GDPR|BGB|StGB|ZPO|HGB|UCC|CCPA|DMCA|DSA|DMA)$")
_PRIVATE = re.compile(
    r"""(?:계약서?|약관|정관|규약|회칙|학칙|사규|내규|약정서?|합의서?|각서|협약서|협정서|특약|조건|확약서|동의서|증서|방침|정책|종헌|장정|회규|매뉴얼|시방서|유의서|공고|보통약관
    |단체협약|임금협약|임금협정|단협|업무협약|실시협약|사업협약|취업규칙|계약안|특약사항|NDA|MOU)(?:\d|안)?$""",
    re.VERBOSE,
)
_OFFICE_RULES = re.compile(
    r"(?:인사|보수|급여|복무|퇴직금|징계|상벌|임금|운영|관리|회계|여비|지급|후생|위원회|이사회|전결|직제|채용|임용|학사|선거|이사건|사내|내부)(?:규정|규칙)(?:시행세칙)?$"
)
_KINDS = (
    (re.compile(r"(?:개정|제정|법률|법|입법예고|[가-힣]령)안$"), Origin.BILL),
    (re.compile(r"조례(?:시행규칙)?$"), Origin.ORDINANCE),
    (
        re.compile(r"(?:협약|조약|협정|의정서|헌장|(?:국제|권)규약|인권선언|CISG|GATT|TRIPS|FTA|SOFA|ICCPR)$"),
        Origin.TREATY,
    ),
    (
        re.compile(r"(?:고시|훈령|예규|지침|통칙|준칙|요령|세칙|기준|[가-힣]규정)$"),
        Origin.ADMINISTRATIVE_RULE,
    ),
    (re.compile(r"(?:법|법률|[가-힣]령|규칙|직제)$"), Origin.STATUTE),
)
_TELLING = re.compile(r"(?:법|관한법률|시행령|시행규칙|관한규칙|조례|협약|조약|협정|지침|고시|예규|훈령|요령)$")
_PUBLIC_TREATY = re.compile(r"(?:관한|위한|대한|국제|간의).*(?:협약|규약)$")
# A word that ends in a particle or a verb's ending, or that stands alone in prose, is no part of the name after it.
_PROSE_ENDING = re.compile(
    r"""(?:[은는을를에와며면된될던른써게히듯및런않없있든컨됨죠큼럼째란닌야러져쳐펴겨켜워춰되다데터]|[^회협동합심주]의|[에로어아해라면]서|하[고여자]|고자|[으에]로|까지|\d[가-힣]{0,3}
    |[법률령칙죄조항호목점]|책임|청구권|근거|규정|조문|관련|관계|적용|위반|경우|당시|현재|이상|이하|결과|참조|참고|단서|본문|[전후]단
    |판결|결정|이유|기준|대상|기간|취지|요건|절차|내용|효력|시효|청구|따라|출처|답변|결론|설명|위한|관한|대한|의한|[a-z])$""",
    re.VERBOSE,
)
# These end nouns as well: 근거인 but 온라인, 피고가 but 국가.
_EITHER_ENDING = frozenset(
    "이가의과로고서여나도만인한할해어아니바등중상시후전때요라지까함음임래록차저채건내마친낸둔온본"
)
_PROSE_WORDS = _words(
    """현행 개정 제정 우리 대한민국 한국 국내 한편 다만 결국 특히 우선 먼저 비록 일단 물론 바로 오직 해당 당해 각각 모두 소위 종전 종래 기존 과거 당초 원래
    본래 일반 직접 사건 대신 예컨대 만약 만일 통상 보통 주로 실제 사실 아직 이미 항상 전부 일부 최근 신설 새로운 다시 그대로 오히려 더욱 무릇 대개 각기 정작
    법원이 경합 하여금 원심 원고 피고 자체 사이 동안 그동안 이후 이전 이래 직후 제외 포함 제반 과연 함께 비로소 분명 자칫 새삼 곧장 거듭 적극 당장
    핵심 주요 참고로 요컨대     달리 미리 아무리 차라리 널리 가사 설사 위해 통해 대해 관해 의해 인해 비해
    정답 질문 요약 정리 쟁점 법적 이제 대한 이는 이때 원칙적
    일응 무려 가장 특별 보다 지금 오늘 올해 여기 거기 이번 이것 그것"""
)
_INSIDE_NAME = re.compile(
    r"등|(?!경우|때|점|것|바).*[^\d법률](?<!\d[조항호])[의에과와을를]|.+하는|.+[상시지인제리자전해임]"
)
_LINKS = ("관한", "대한", "위한", "따른", "의한")
_LOCALITY = re.compile(r"[가-힣]{1,7}[시군구]|[가-힣]{2,8}[남북치기원주]도|경기도")
_NEEDS_MORE = _words(
    "법 법률 특례법 특별법 특별조치법 임시조치법 기본법 보호법 관리법 촉진법 지원법 처벌법 보장법 방지법 규칙 규정 조례 협약 조약 협정 규약 고시 지침 기준"
)
# What prose may leave glued to the front of a name in text without spaces.
GLUED_PROSE = re.compile(
    r"구|현행|개정|우리|위|및|(?<=[)\]」’”조항호])[와과은는의이가]|.+(?:[은는을를및며]|따라|따른|의한|하여|하고|르면|하면|에서|\d[조항호][와과]?)구?|따라서?|또는|그러나|그리고"
)


def is_prose(word: str) -> bool:
    return is_surely_prose(word) or word[-1] in _EITHER_ENDING


def is_surely_prose(word: str) -> bool:
    return len(word) == 1 or word in _PROSE_WORDS or _PROSE_ENDING.search(word, max(0, len(word) - 4)) is not None


def may_be_alias(key: str) -> bool:
    """Whether a defined term could stand for an instrument, and so come before an article."""
    return bool(origin_of(key)) or key in GENERIC_DECREES or key.endswith("규정") or key.isascii() or is_private(key)


def is_telling(key: str) -> bool:
    """Whether an unknown name shows an instrument even with no article after it. 산정기준 and 선언적 규정 do not."""
    return len(key) > 4 and _TELLING.search(key) is not None


def is_foreign(key: str) -> bool:
    return _FOREIGN_NAME.match(key) is not None


def is_private(key: str) -> bool:
    """Whether the name is that of a contract, a company's rules or the like."""
    if _PRIVATE.search(key):
        return not (_PUBLIC_TREATY.search(key) or key.endswith(("권규약", "국제규약")))
    # An unknown 규칙 may be a ministry's repealed one, so only the plainest are taken for an office's own.
    return (
        _OFFICE_RULES.search(key) is not None
        and "공무원" not in key
        and (key.endswith(("규정", "세칙")) or len(key) < 5)
    )


def is_ordinary_word(word: str) -> bool:
    """방법, 위법 and 관계법령 only end like names."""
    return _ORDINARY_WORDS.fullmatch(word) is not None


def origin_of(key: str) -> Origin | None:
    """The kind of instrument that a name's ending shows, or None if it names none."""
    origin = next((origin for ending, origin in _KINDS if ending.search(key)), None)
    return Origin.FOREIGN if origin is not Origin.TREATY and is_foreign(key) and (origin or key.isascii()) else origin


def length_of_unknown_name(words: list[str]) -> int:
    """How many of the words, given from the last to the first, belong to a name that is in no list."""
    count, linked = 1, False
    if is_ordinary_word(words[0]) and words[0] not in _NEEDS_MORE:
        return count
    for word in words[1:]:
        # A particle is inside the name only where a word such as 관한 calls for it.
        if word.endswith(_LINKS) and (linked or words[count - 1] in _NEEDS_MORE):
            linked = True
        elif words[0].endswith("조례") and _LOCALITY.fullmatch(word):
            linked = False
        elif words[count - 1] in ("개정안", "개정법률안", "일부개정법률안") and origin_of(word):
            pass
        elif (
            word in OLD_MARKS
            or FOREIGN_WORD.fullmatch(word)
            or (is_prose(word) and not (word.endswith(("및", "범죄")) or (linked and _INSIDE_NAME.fullmatch(word))))
        ):
            break
        count += 1
    while count > 1 and words[count - 1] in ("및", "등", "등에", "등의", *_LINKS):
        count -= 1
    return count

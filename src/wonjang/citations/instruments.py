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
    r"(?:.*(?:방|[불적편탈합수기해요문어화용비마필작공])(?<![가-힣]{2}[수기해요문어화용비마필작공적합])법|.*방법|위법|입법|사법|명령|가령|설령|연령|수령|횡령|대통령"
    r"|(?:관계|관련|근거|적용|해당|참조)?(?:법령|법률|규정|기준)|.*(?:강행|임의|처벌|벌칙|특별|예외|간주|경과|준용|양벌|정의|금지|일반|단서|본문)규정)"
)
_COUNTRY = (
    "독일|일본|미국|프랑스|영국|중국|중화인민공화국|대만|스위스|오스트리아|이탈리아|스페인|네덜란드|러시아|캐나다|호주|베트남|필리핀|태국|인도네시아"
    "|싱가포르|홍콩|몽골|북한|조선민주주의인민공화국|유럽연합|유럽|EU|캘리포니아|뉴욕|델라웨어|파나마|라이베리아|브라질|멕시코|스웨덴|벨기에|바이마르|로마|연방|외국"
)
FOREIGN_WORD = re.compile(rf"(?:{_COUNTRY})(?:국|주|연방)?의?|미합중국|일본국")
_FOREIGN_NAME = re.compile(rf"(?:{_COUNTRY})(?!인|환|법자문)|(?:GDPR|BGB|StGB|ZPO|HGB|UCC|CCPA|DMCA|DSA|DMA)$")
_PRIVATE = re.compile(
    r"""(?:계약서?|약관|정관|규약|회칙|학칙|사규|내규|약정서?|합의서?|각서|협약서|협정서|특약|조건|확약서|동의서|증서|방침|정책|종헌|장정|회규|매뉴얼|시방서|유의서|공고|보통약관
    |단체협약|임금협약|임금협정|단협|업무협약|실시협약|사업협약|취업규칙|계약안|조항)(?:\d|안)?$""",
    re.VERBOSE,
)
_KINDS = (
    (re.compile(r"(?:개정|제정|법률|법|입법예고|[가-힣]령)안$"), Origin.BILL),
    (re.compile(r"조례(?:시행규칙)?$"), Origin.ORDINANCE),
    (
        re.compile(r"(?:협약|조약|협정|의정서|헌장|(?:국제|권)규약|인권선언|CISG|GATT|TRIPS|FTA|SOFA|ICCPR)$"),
        Origin.TREATY,
    ),
    (
        re.compile(r"(?:고시|훈령|예규|지침|통칙|준칙|요령|세칙|기준|(?:감독|관한|사무처리|업무처리)규정)$"),
        Origin.ADMINISTRATIVE_RULE,
    ),
    (re.compile(r"(?:법|법률|[가-힣]령|규칙|직제)$"), Origin.STATUTE),
)
_PUBLIC_TREATY = re.compile(r"(?:관한|위한|대한|국제|간의).*(?:협약|규약)$")
# A word that ends in a particle or a verb's ending, or that stands alone in prose, is no part of the name after it.
_PROSE = re.compile(
    r""".*(?:[은는이가을를의에와과로고며면서여나도만인된한할될던른써게히해어아니데바등중상시후전때다요라지까터듯즉및런않없있든컨함음됨임죠래록차저큼럼째채건내란닌]|\d[가-힣]{0,3}
    |[법률령칙죄조항호목점]|책임|청구권|근거|규정|조문|관련|관계|적용|위반|경우|당시|현재|이상|이하|결과|참조|참고|단서|본문|[전후]단|판결|결정|이유|기준|대상|기간|취지|요건|절차|내용|효력|시효|청구|따라|출처|답변?|결론|설명)
    |[가-힣]|[0-9A-Za-z]+|현행|개정|제정|우리|대한민국|한국|국내|한편|또한?|다만|결국|특히|우선|먼저|가령|설령|비록|일단|물론|바로|오직|같은|해당|당해|각각|모두|소위|이른바|종전|종래|기존|과거|당초|원래|본래|일반|직접|사건|반면|대신|예컨대|만약|만일|통상|보통|주로|실제|사실|아직|이미|항상|전부|일부|최근|신설|새로운|다시|그대로|오히려|더구나|더욱|무릇|대개|각기|정작|심판대상|원심|원고|피고|자체|사이|동안|이후|이전|이래|직후|제외|포함|제반|현행법상|행위시""",
    re.VERBOSE,
)
_INSIDE_NAME = re.compile(r"및|등|등의|등에|관한|대한|위한|따른|의한|.+[의에과와을를]|.+(?:하는|관한|위한)")
_NEEDS_MORE = _words(
    "법 법률 특례법 특별법 특별조치법 임시조치법 기본법 보호법 관리법 촉진법 지원법 처벌법 보장법 방지법 규칙 규정 조례 협약 조약 협정 규약 고시 지침 기준"
)
# What prose may leave glued to the front of a name in text without spaces.
GLUED_PROSE = re.compile(
    r"구|신|현행|개정|우리|위|[와과및은는의이가]|.*(?:[은는을를및며]|따라|따른|의한|하여|하고|르면|하면|에서|또는|\d[조항호][와과]?)구?"
)


def is_prose(word: str) -> bool:
    return _PROSE.fullmatch(word) is not None


def is_foreign(key: str) -> bool:
    return _FOREIGN_NAME.match(key) is not None


def is_private(key: str) -> bool:
    """Whether the name is that of a contract, a company's rules or the like."""
    if _PRIVATE.search(key):
        return not (_PUBLIC_TREATY.search(key) or key.endswith(("권규약", "국제규약")))
    return key.endswith("규정") and origin_of(key) is None and not is_ordinary_word(key)


def is_ordinary_word(word: str) -> bool:
    """방법, 위법 and 관계법령 only end like names."""
    return _ORDINARY_WORDS.fullmatch(word) is not None


def origin_of(key: str) -> Origin | None:
    """The kind of instrument that a name's ending shows, or None if it names none."""
    origin = next((origin for ending, origin in _KINDS if ending.search(key)), None)
    return Origin.FOREIGN if origin is not Origin.TREATY and is_foreign(key) and (origin or key.isascii()) else origin


def length_of_unknown_name(words: list[str]) -> int:
    """How many of the words, given from the last to the first, belong to a name that is in no list."""
    count = 1
    if words[0] in _NEEDS_MORE or origin_of(words[0]) is not Origin.STATUTE:
        linked = False
        while count < len(words) and words[count] not in OLD_MARKS:
            word = words[count]
            # A particle is inside the name only where a word such as 관한 calls for it.
            if word in ("관한", "대한", "위한", "따른", "의한") or word.endswith(("관한", "위한")):
                linked = True
            elif is_prose(word) and not (linked and _INSIDE_NAME.fullmatch(word)) and word != "및":
                break
            count += 1
        while count > 1 and words[count - 1] in ("및", "등", "관한", "대한", "위한", "따른", "의한"):
            count -= 1
    return count

"""Everyday speech as search terms.

Statutes seldom say 있나요 or 이제, so by their rarity such words would seem to be what a question is about.
"""

import re

from wonjang.corpus.search.terms import stem

_FINALS, _DOUBLE_S = 28, 20  # of a composed syllable
_CONJUGATED = re.compile(
    r"(.+?)(?:(?:으?[시셨]|[았었였겠])*"
    r"(?:습니[다까]만?|[는은]데[도요]?|[는은을]지[도를요]?|[는은]가요?|나요|[을]까요?|[어아]요|더니|더라도|더군요|으니까?|으면서?|으려[고면]?"
    r"|으나|으며|지만|[는]?다(?:고|며|면서?|는데|던데|는|기에)|으?라(?:고|며|는데|니)|려[고면]|[아어]서|[아어][야도]|면서|거나|도록|자마자|길래|니까|세요|네요|지요)"
    r"|(?:[았었였겠셨])+(?:[고다던을음지]|는|으)?|는다|니[다까]|까요)"
)
_AFTER_PAST = re.compile(r"[고다던을음지]|")
_VERB_ROOT = re.compile(
    r"([갚받맞죽속잃찾빼뺏쫓팔살맡밀물묶막없않있같싶좋많적늦높])(?:[고지게기아어은는을던]|으[니면러]|지[도는])"
)
_IDLE = frozenset(
    """저 제 저희 제가 저도 저만 나 내 내가 나도 우리 본인 자기 자신 갑 을 병 정 갑이 을이 병이 정이 갑의
    을의 병의 갑과 을과 병과 갑도 을도 병도 그 이 저런 그런 이런 어떤 어느 무슨 그것 이것 그거 이거 그게
    이게 그걸 이걸 여기 거기 그곳 이곳 그때 이때 그동안 그사이 그중 그분 그쪽 것 거 건 걸 게 수 줄 데 때
    뒤 후 전 중 채 척 등 및 쯤 째 치 번 달 날 해 반 두 세 네 석 넉 몇 한 좀 더 덜 다 또 꼭 잘 못
    안 뭐 뭘 왜 뭔가 것이 것도 것으로 수도 수가 적이 적도 때문 정도 무엇 어디 누구 누가 어떻게 어떻 어떠
    어떠한 어찌 얼마나 각각 서로 모두 전부 함께 같이 따로 그런데 그러나 그리고 그래서 그러면 그러자 그러다
    그러던 그래도 그럼 그렇다면 그랬 그렇 그러 이러 이러한 이렇게 그렇게 하지만 또한 한편 만약 만일 혹시 결국
    이제 지금 요즘 최근 현재 당장 아직 벌써 이미 먼저 나중 처음 다시 계속 자꾸 갑자기 바로 곧 이번 지난
    지난달 지난주 작년 재작년 올해 어제 오늘 내일 그저께 며칠전 반년 년째 달째 이후 당시 예전 그냥 그대로 너무
    정말 진짜 전혀 아무 아무런 아무것 아주 매우 많이 조금 제대로 도저히 절대 겨우 거의 약 하 합 했 하고 하는
    하여 해서 해야 해도 해요 하면 하며 하지 하기 하게 하니 하던 하다 한다 한다고 하나 하라 할 할지 할까 함
    되 됩 됐 돼 돼요 되고 되는 되어 되면 되지 되나 된 된다 될 있 없 않 같 싶 좋 입 인가 인가요 인지
    인지요 인데 건가 건가요 건지 거라 건데 텐데 아니 아닌 아닌가 아닌가요 아닌지 아닙 이라 라고 이에 이를 이로
    대해 대하여 대한 관해 관하여 위해 위하여 통해 따라 인해 인하여 경우 상황 상태 사정 문제 방법 궁금 궁금한데
    걱정 고민 질문 문의 상담 답변부탁 부탁드립 알려 알려줘 알고 알 주 줘 주고 주는 주지 준다 줍 보니 보고 봐
    듣 들 말 말이 얘기 이야기 생각 사람 안녕 안녕하세요 감사합니다 가능 법적 법적으로 가요 원 원이 원씩 원만
    원짜리 언제 며칠 얼마 없이 없다 싶다 다른 다음 못해 못합 못한 와 가 간 지 적 동안 자신의 곳 준 에 년
    대 만 둘 낸 낼 저와 저에게 저한테 갑에게 을에게 병에게 갑에게서 을에게서 병에게서 무엇인가 하려 관한 중입
    중인 중이던 것이니 여전히 원래 병으로부터 을로부터 갑으로부터 그의 그녀""".split()  # noqa: SIM905
)


# How a question is put tells much about whether it is one of law.
_MANNERS = {
    "names_law": re.compile(
        r"처벌|고소|고발|소송|신고|불법|합법|위법|적법|법적|법률|법원|법에|법상|[가-힣]{2}법|벌금|과태료|징역|형량|[가-힣]죄|죄가|배상|보상|책임|권리|의무"
        r"|계약|청구|체포|경찰|판결|재판|피해|위반|사고|합의|세금|수당|환불|효력|무효|취소"
    ),
    "asks_what_is_allowed": re.compile(
        r"[아어여해도] ?(?:되|돼|괜찮)|수 ?(?:있|없)|[아어여해줘매내]야 ?(?:하|되|돼|해|합)|되나요|되는지|가능한|는지요"
    ),
    "complains": re.compile(
        r"당했|[래대]요|안 ?(?:줘|주|갚|보내|해 ?[줘주준])|못 ?받|억울|다쳤|때렸|때려|몰래|속았|쫓"
    ),
    "asks_for_advice": re.compile(
        r"추천|좋을까|좋아요|좋은|좋나요|맛있|맛집|레시피|요령|비법|[는한] 법\W*$|[짜써어해라] ?줘\W*$|뭐 (?:먹|하)|어때|왜 "
    ),
}


def manners(text: str) -> dict[str, int]:
    return {name: min(2, len(pattern.findall(text))) for name, pattern in _MANNERS.items()}


def spoken_stem(word: str) -> tuple[str, bool]:
    """The word without its endings and tense, or nothing for an idle word; and whether it was a native verb."""
    root = stem(word)
    if word in _IDLE or root in _IDLE:
        return "", False
    verb = _VERB_ROOT.fullmatch(word) or (
        _CONJUGATED.fullmatch(word) if len(word) - len(root) < 2 or len(root) > 2 else None
    )
    cut = verb[1] if verb else next((word[: at + 1] for at in range(len(word)) if _ends_in_past(word, at)), "")
    if not cut or (len(root) < len(cut)):
        return root, False
    present = cut[:-1] + chr(ord(cut[-1]) - _DOUBLE_S) if _is_past(cut[-1]) else cut
    return ("" if cut in _IDLE or present in _IDLE else present), True


def _ends_in_past(word: str, at: int) -> bool:
    return _is_past(word[at]) and bool(_AFTER_PAST.fullmatch(word, at + 1))


def _is_past(syllable: str) -> bool:
    return "가" <= syllable <= "힣" and (ord(syllable) - ord("가")) % _FINALS == _DOUBLE_S

"""The drafter that needs no model: it chooses the passages that answer the question, and quotes them whole."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import partial
from itertools import islice

from msgspec import Struct

from wonjang.agent.draft import Draft
from wonjang.agent.holdings import holding, issue_of
from wonjang.agent.paragraphs import (
    ASKS_PENALTY,
    DELEGATES,
    FIGURE,
    GIVES_HEADCOUNT,
    PENALTY,
    Nearness,
    Paragraph,
    answering,
    excepts,
    in_context,
    names,
    paragraphs_of,
    sought_by,
    to_quote,
)
from wonjang.corpus.search.hits import CITED
from wonjang.corpus.search.searcher import Searcher
from wonjang.evidence.gate import Gate
from wonjang.evidence.ledger import Claim, Entry
from wonjang.evidence.sources import Passage
from wonjang.evidence.wording import bigrams, share_found
from wonjang.law.refs import CONSTITUTIONAL_COURT, SUPREME_COURT, Numbered

MOST_ARTICLES = 3
# An article is quoted if it has this share of the best one's score. One of another act must come nearer.
AS_RELEVANT, AS_RELEVANT_ELSEWHERE = 0.48, 0.64
NEAR_ISSUE = 0.2  # the share of the question in the name of a leading case that is worth a mention
FEW_WORDS = 30  # characters
FOREIGN = "외국의 법은 보유 자료에 없어 답할 수 없습니다."
_KOREAN_ONLY = "대한민국의 법만 실었습니다. 외국의 법이 적용되는지와 그 내용은 확인하지 못했습니다."
_LEFT_TO_A_DECREE = "구체적인 기준이나 수치는 하위 법령이 정하며, 그 내용은 싣지 못했습니다."
_COUNTRY = "미국|일본|중국|독일|프랑스|영국|캐나다|호주|베트남|필리핀|태국|대만|러시아|싱가포르|스위스|이탈리아|스페인|유럽연합|캘리포니아|뉴욕|텍사스|하와이"
_FOREIGN_LAW = re.compile(rf"GDPR|(?:{_COUNTRY})(?:에서는|의? ?(?:\w*법(?:률|상|에|은|으로|의)|\w+주(?:에서|의|법)))")
_DOMESTIC = re.compile("한국|국내|우리나라|대한민국")
# Acts for some people only, by a word of their name, with the words by which a question shows that it is about them.
_AUDIENCES = {
    "상가건물": "상가|가게|점포|매장|사무실|영업|권리금|건물|식당|카페|장사|공장",
    "공무원": "공무원|공직|교사|교원|경찰|소방",
    "선원": "선원|선박|선장|어선|승선",
    "군(?:인|사|형)": "군",
    "농(?:업|어)": "농|어업|어촌|어민",
}
_GENERAL_ACT = "민법"
_ASKS_FOR_DECISIONS = re.compile("판례|판결례|대법원|헌법재판소|헌재")


class Excerpt(Struct, frozen=True):
    """What is quoted of one article, and the 항 of it that answers best."""

    entry: Entry
    passages: tuple[Passage, ...]
    main: Paragraph
    shown: tuple[Paragraph, ...]
    notes: tuple[str, ...]


def quote(question: str, gate: Gate, searcher: Searcher) -> Draft:
    if _FOREIGN_LAW.search(question) and not _DOMESTIC.search(question):
        return Draft(unverified=(FOREIGN,))
    nearness = partial(searcher.nearness, question)
    scores = {entry.id: gate.found[entry.source.id].hit.score or 0.0 for entry in gate.ledger.entries}
    ranked = sorted(gate.ledger.active, key=lambda entry: -scores[entry.id])
    statutes = [entry for entry in ranked if entry.source.identity.get("kind") == "statute"]
    chosen = _most_relevant(question, statutes, scores)
    chosen += _penalty(question, chosen, statutes, nearness) + _scope(question, chosen, statutes)
    excerpts = [_excerpt(entry, question, nearness, chosen) for entry in chosen]
    quoted, undelivered = _with_decrees(excerpts, statutes, nearness, sought_by(question))
    decisions = [entry for entry in ranked if entry.source.identity.get("kind") == "decision"]
    cited = [entry for entry in decisions if scores[entry.id] == CITED]
    covered = nearness([" ".join(each.text for passages in quoted.values() for each in passages)])[0]
    needed = bool(cited or not quoted or _ASKS_FOR_DECISIONS.search(question))
    holdings = (
        (entry.id, holding(entry, question, nearness, None if needed else covered)) for entry in cited or decisions
    )
    quoted |= islice(((key, passages) for key, passages in holdings if passages), max(1, len(cited)))
    citable = {entry.id: entry.citable for entry in ranked}
    claims = (Claim(each.text, (key,), each.text) for key in quoted for each in citable[key] if each in quoted[key])
    passed_over = ", ".join(_heading(entry) for entry in statutes if scores[entry.id] and entry.id not in quoted)
    notes = (
        *(note for each in excerpts for note in each.notes),
        *undelivered,
        _KOREAN_ONLY if re.search(_COUNTRY, question) else "",
        passed_over and f"관련이 있을 수 있으나 싣지 않은 조문: {passed_over}",
        *_on_decisions(decisions, quoted, nearness),
    )
    return Draft(tuple(claims), tuple(filter(None, notes)))


def _on_decisions(decisions: Sequence[Entry], quoted: Container[str], nearness: Nearness) -> Iterator[str]:
    for entry in decisions:
        if entry.id in quoted and entry.source.identity["court"] not in (SUPREME_COURT, CONSTITUTIONAL_COURT):
            yield f"{entry.source.ref}: 하급심의 판단입니다. 확정되었는지, 상급심에서 달라졌는지는 확인하지 못했습니다."
        elif entry.id not in quoted and nearness([issue_of(entry)])[0] >= NEAR_ISSUE:
            yield f"관련이 있을 수 있으나 싣지 않은 판례: {entry.source.ref}({issue_of(entry)})"


def _with_decrees(
    excerpts: Sequence[Excerpt], statutes: Sequence[Entry], nearness: Nearness, sought: Sequence[re.Pattern[str]]
) -> tuple[dict[str, set[Passage]], list[str]]:
    """By entry, the excerpts and a decree's figures for the leading one or for what is asked; and what is missing."""
    quoted, notes = {each.entry.id: set(each.passages) for each in excerpts}, []
    for excerpt in excerpts:
        delegating = {each for each in excerpt.passages if DELEGATES.search(each.text)}
        for paragraph in (each for each in excerpt.shown if delegating.intersection(each.passages)):
            main = paragraph == excerpt.main
            entry, passages = next(_delegated(excerpt.entry, paragraph, statutes, nearness), (None, ()))
            leads = excerpt is excerpts[0] and (main or len(passages) == 1)
            asked = main and any(given.search(each.text) for given in sought for each in passages)
            wanted = (leads or asked) and len(quoted) <= MOST_ARTICLES
            if entry and (wanted or entry.id in quoted):
                quoted.setdefault(entry.id, set()).update(passages)
            elif main:
                notes.append(f"{_place(excerpt.entry, paragraph)}: {_LEFT_TO_A_DECREE}")
    return quoted, notes


def _most_relevant(question: str, statutes: Sequence[Entry], scores: dict[str, float]) -> list[Entry]:
    """Whatever the question cites, then the best few. An article that was only followed to has no score."""

    def near(entry: Entry) -> bool:
        best = statutes[0]
        # A few words, such as 항소는 언제까지, may not say which of two parallel acts is meant.
        parallel = len(question) <= FEW_WORDS and share_found(bigrams(best.source.title), entry.source.title) > 0.5
        if _act(entry) != _act(best) and _is_for_others(entry, question):
            return False
        # A special act prevails over the general one, and a title that the question spells out is what it asks about.
        close = _act(best) in (_act(entry), _GENERAL_ACT) or share_found(bigrams(entry.source.title), question) == 1
        share = 0 if parallel and _act(entry) != _act(best) else AS_RELEVANT if close else AS_RELEVANT_ELSEWHERE
        return share * scores[best.id] <= scores[entry.id] < CITED and scores[entry.id] > 0

    cited = [entry for entry in statutes if scores[entry.id] == CITED]
    return cited + list(filter(near, statutes))[: max(1, MOST_ARTICLES - len(cited))]


def _is_for_others(entry: Entry, question: str) -> bool:
    return any(re.search(name, _act(entry)) and not re.search(cues, question) for name, cues in _AUDIENCES.items())


def _penalty(question: str, chosen: Sequence[Entry], statutes: Sequence[Entry], nearness: Nearness) -> list[Entry]:
    """If the question asks for one and the leading article only forbids, the article that punishes its breach."""
    if not (chosen and ASKS_PENALTY.search(question)) or PENALTY.search(chosen[0].source.text):
        return []
    law, number = chosen[0].source.identity["law"], [_number(chosen[0])]
    punishing = [
        (nearness([each.text])[0], entry)
        for entry in statutes
        for each in entry.citable
        if entry.source.identity["law"] == law and PENALTY.search(each.text) and names(each.text, number)
    ]
    if not punishing or any(entry in chosen for _, entry in punishing):
        return []
    return [max(punishing, key=lambda pair: pair[0])[1]]


def _scope(question: str, chosen: Sequence[Entry], statutes: Sequence[Entry]) -> list[Entry]:
    """If the question says how many work there, the article that makes the leading act depend on that."""
    same_act = (entry for entry in statutes if chosen and entry not in chosen and _act(entry) == _act(chosen[0]))
    by_size = [entry for entry in same_act if "적용" in entry.source.title and re.search(r"\d명", entry.source.text)]
    return by_size[:1] if GIVES_HEADCOUNT.search(question) else []


def _excerpt(entry: Entry, question: str, nearness: Nearness, beside: Sequence[Entry]) -> Excerpt:
    others = [_number(each) for each in beside if each is not entry and _act(each) == _act(entry)]
    paragraphs = paragraphs_of(entry.citable)
    cited = re.findall(f"{_number(entry)} ?제?(\\d+)항", question)
    main = [each for each in paragraphs if str(each.number) in cited] or answering(
        paragraphs, question, nearness, others
    )
    context = in_context(main, paragraphs)
    shown = {each.number: to_quote(each, nearness, others) for each in context}
    notes = []
    for whole in paragraphs_of(entry.source.passages):
        if whole.number in shown and len(shown[whole.number]) < len(whole.passages):
            notes.append(f"{_place(entry, whole)}: 각 호 가운데 질문과 가까운 것만 실었습니다.")
        elif whole.number not in shown and excepts(whole, set(shown)):
            notes.append(f"{_place(entry, whole)}: 예외를 정한 조항이나 싣지 못했습니다. 원문을 확인하십시오.")
    return Excerpt(
        entry, tuple(each for passages in shown.values() for each in passages), main[0], tuple(context), tuple(notes)
    )


def _delegated(
    above: Entry, paragraph: Paragraph, statutes: Sequence[Entry], nearness: Nearness
) -> Iterator[tuple[Entry, tuple[Passage, ...]]]:
    """The 항 of a decree or rule that fill in that 항 with a figure, the nearest to the question first."""
    own = f"(?: ?제{paragraph.number}항|(?! ?제\\d+항))" if paragraph.number else ""
    points_up = re.compile(
        f"(?:[법영]|한다\\)|{re.escape(above.source.identity['law'])}」) ?{_number(above)}(?!의\\d){own}"
    )
    found = [
        (entry, each)
        for entry in statutes
        if entry.source.identity["law"] != above.source.identity["law"] and _act(entry) == _act(above)
        for each in paragraphs_of(entry.citable)
        if points_up.search(each.lead_in) and FIGURE.search(each.text)
    ]
    scores = nearness([f"{entry.source.title} {each.lead_in}" for entry, each in found])
    for _, (entry, each) in sorted(zip(scores, found, strict=True), key=lambda pair: -pair[0]):
        shown = in_context([each], paragraphs_of(entry.citable))
        yield entry, tuple(passage for one in shown for passage in to_quote(one, nearness, ()))


def _act(entry: Entry) -> str:
    return re.sub(r" ?시행(?:령|규칙)$|(?<=[법률]) ?제\d+조.*(?:규정|규칙)$", "", entry.source.identity["law"])


def _number(entry: Entry) -> str:
    return Numbered(int(entry.source.identity["article"]), int(entry.source.identity["branch"])).spell("조")


def _heading(entry: Entry) -> str:
    return f"{entry.source.ref}({entry.source.title})" if entry.source.title else entry.source.ref


def _place(entry: Entry, paragraph: Paragraph) -> str:
    return f"{entry.source.ref} 제{paragraph.number}항" if paragraph.number else entry.source.ref

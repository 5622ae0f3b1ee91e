"""What the asker must know before reading an answer whose every sentence is true, and which would still mislead."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from wonjang.agent.intake import Intake
from wonjang.agent.record import Section
from wonjang.checking.found import FoundDecision
from wonjang.checking.sources import found_at, read_source, source_id
from wonjang.citations.forms import StatuteCitation
from wonjang.citations.reader import read_citations
from wonjang.citations.written_dates import DATE, date_in
from wonjang.corpus.provisions import Deleted, InForce, Provision, Repealed
from wonjang.corpus.store import Corpus
from wonjang.evidence.gate import Gate
from wonjang.evidence.sources import Source
from wonjang.evidence.wording import bigrams, share_found
from wonjang.grounding.atoms import decision_claims
from wonjang.law.dates import spell_date
from wonjang.law.refs import Numbered, Part, StatuteRef
from wonjang.law.statutes import Law

Quotes = Sequence[tuple[Source, str]]

KEPT_BY_A_RESPELLING = 0.7  # the share of an article's wording that outlives an amendment of style
_WHEN = re.compile(rf"{DATE}|(?<!\d)(?P<year>(?:19|20)\d\d) ?년(?!생|식)|(?<!\d)(?P<ago>\d\d?) ?년 ?전(?!까지|부터)")
_BEYOND_MAIN_TEXT = re.compile(r"부\s*칙|별\s*[표지]|附則|別[表紙]")
_KOREAN = re.compile("[가-힣]")
_ONLY_KOREAN = "한국어로 질문해 주십시오. Please ask in Korean: the law is searched in its own words."
_NOTHING_RECALLED = (
    "앞선 질문에 이어지는 말로 보이나, 이 질문만 보고 찾았습니다. "
    "같은 사건에서 승인된 답변만 참고하므로, 사정을 질문에 함께 적어 주십시오."
)


def cautions(intake: Intake, gate: Gate, sections: Sequence[Section], corpus: Corpus) -> tuple[str, ...]:
    sources, as_of = {entry.id: entry.source for entry in gate.ledger.active}, intake.inquiry.as_of
    claims = [claim for section in sections for claim in section.draft.claims]
    quotes = [(sources[key], claim.quote) for claim in claims for key in claim.evidence[:1] if key in sources]
    gone = (*_deleted_subjects(intake.question, gate, corpus, as_of), *_deleted_referents(quotes, corpus, as_of))
    lines = (
        *(_deletion(law, number, corpus, as_of) for law, number in gone),
        *_outdated_holdings(quotes, corpus, as_of),
        _other_time(intake.question, quotes, corpus, as_of),
        _only_main_text(intake.question, corpus),
        _NOTHING_RECALLED if intake.lacks_antecedent else "",
        "" if quotes or _KOREAN.search(intake.question) else _ONLY_KOREAN,
    )
    return tuple(dict.fromkeys(filter(None, lines)))


def _only_main_text(question: str, corpus: Corpus) -> str:
    cited = read_citations(question, corpus.names) if _BEYOND_MAIN_TEXT.search(question) else ()
    beyond = any(isinstance(each, StatuteCitation) and each.part is not Part.MAIN for each in cited)
    return "본칙의 조문만 찾았습니다. 물으신 부칙이나 별표의 내용은 원문에서 확인하십시오." if beyond else ""


def _deleted_subjects(question: str, gate: Gate, corpus: Corpus, as_of: date) -> Iterator[tuple[Law, Numbered]]:
    """Search finds only living articles, but the decisions that it finds still cite one that was struck and deleted."""
    decisions = (found_at(corpus, key, as_of) for key in gate.found if key.startswith("case:"))
    for found in decisions:
        for cited in corpus.graph.articles_cited(found.decision.id) if isinstance(found, FoundDecision) else ():
            law = corpus.law(cited.law_id) if cited.headnote else None
            if law and isinstance(corpus.provision(law, cited.article, as_of), Deleted):
                subject = re.split("등?[ ,]|등에", _last_title(law, cited.article, corpus))[0]
                if (
                    len(subject) > 1
                    and subject in question.replace(" ", "")
                    and corpus.graph.strike_downs(law, cited.article)
                ):
                    yield law, cited.article


def _deleted_referents(quotes: Quotes, corpus: Corpus, as_of: date) -> Iterator[tuple[Law, Numbered]]:
    """An act that deletes an article mends its own law, and may leave another law's references behind."""
    for text in (quote for source, quote in quotes if source.identity.get("kind") == "statute" and "」" in quote):
        for cited in read_citations(text, corpus.names):
            if isinstance(cited, StatuteCitation) and cited.law and cited.article and cited.part is Part.MAIN:
                named = text[cited.span[0]] == "「" and cited.version is None
                law = corpus.law_on(cited.law, as_of) if named else None
                if law and isinstance(corpus.provision(law, cited.article, as_of), Deleted):
                    yield law, cited.article


def _last_title(law: Law, number: Numbered, corpus: Corpus) -> str:
    titles = [each.article.title for each in corpus.history(law, number) if each.article and each.article.title]
    return titles[-1] if titles else ""


def _deletion(law: Law, number: Numbered, corpus: Corpus, as_of: date) -> str:
    source, title = (
        read_source(corpus, source_id(StatuteRef(law.name, number), law.id), as_of),
        _last_title(law, number, corpus),
    )
    return f"{source.ref}{title and f'({title})'}: {source.caveat}" if source else ""


def _outdated_holdings(quotes: Quotes, corpus: Corpus, as_of: date) -> Iterator[str]:
    """No court overrules a holding when the legislature rewrites the article that it read."""
    for source, quote in quotes:
        found = found_at(corpus, source.id, as_of) if source.identity.get("kind") == "decision" else None
        if not (isinstance(found, FoundDecision) and (decided := found.decision.decided) and decided < as_of):
            continue
        point = next((each.point_number for each in decision_claims(found.decision) if quote in each.text), 0)
        rewritten = dict.fromkeys(
            str(StatuteRef(law.name, cited.article))
            for cited in corpus.graph.articles_cited(found.decision.id)
            if cited.headnote and (not point or cited.point in (0, point)) and (law := corpus.law(cited.law_id))
            if _rewritten(corpus.provision(law, cited.article, decided), corpus.provision(law, cited.article, as_of))
        )
        if rewritten:
            yield (
                f"{source.ref}: 선고({spell_date(decided)}) 뒤에 크게 바뀌거나 삭제된 조문에 관한 판례입니다"
                f"({', '.join(rewritten)}). 지금도 그대로인지 확인하십시오."
            )


def _rewritten(then: Provision, now: Provision) -> bool:
    if not (isinstance(then, InForce) and isinstance(now, InForce)):
        return isinstance(then, InForce) and isinstance(now, Deleted | Repealed)
    changed = then.article != now.article
    return changed and share_found(bigrams(then.article.text()), now.article.text()) < KEPT_BY_A_RESPELLING


def _other_time(question: str, quotes: Quotes, corpus: Corpus, as_of: date) -> str:
    """A date in a story need not be the one that decides, so the asker is told, and the answer keeps its own."""
    for written, days in _times_in(question, corpus, as_of):
        changed = dict.fromkeys(
            source.ref
            for source, quote in quotes
            if source.identity.get("kind") == "statute" and not all(_stood(source, quote, corpus, day) for day in days)
        )
        if changed:
            return (
                f"아래는 기준일({spell_date(as_of)})의 조문입니다. 질문에 적힌 ‘{written}’ 당시에는 문언이 달랐거나 "
                f"확인되지 않는 조문이 있습니다({', '.join(changed)}). 그때의 법을 보려면 기준일을 그때로 정해 다시 물으십시오."
            )
    return ""


def _times_in(question: str, corpus: Corpus, as_of: date) -> Iterator[tuple[str, tuple[date, ...]]]:
    """Each earlier time, with its first and last day. The date of a judgment or an act that is cited is none."""
    times = list(_WHEN.finditer(question))
    cited = [range(*each.span) for each in read_citations(question, corpus.names)] if times else []
    days: tuple[date, ...]
    for time in (time for time in times if not any(time.start() in span for span in cited)):
        if time["y"]:
            days = (day,) if (day := date_in(time).as_date()) else ()
        else:
            year = int(time["year"] or as_of.year - int(time["ago"]))
            days = (date(year, 1, 1), date(year, 12, 31))
        if days and days[-1] < as_of:
            yield time[0], days


def _stood(source: Source, quote: str, corpus: Corpus, day: date) -> bool:
    then = read_source(corpus, source.id, day)
    return bool(then and any(quote in passage.text for passage in then.passages))

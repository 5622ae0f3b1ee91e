"""The text of one provision or decision, or the contents of one law."""

from datetime import date

from msgspec import Struct

from wonjang.checking.checker import Checker
from wonjang.checking.citers import LONGEST_REF
from wonjang.checking.found import FoundArticle, FoundDecision
from wonjang.checking.phrasing import edition_of
from wonjang.checking.report import SourceText
from wonjang.citations.forms import Basis, StatuteCitation
from wonjang.citations.reader import read_citations
from wonjang.corpus.links import statute_url
from wonjang.corpus.provisions import NotHeld
from wonjang.corpus.store import Corpus
from wonjang.errors import InputError, NotFoundError
from wonjang.law.dates import spell_date
from wonjang.law.decisions import Decision
from wonjang.law.statutes import Law


class Shown(Struct, frozen=True):
    """`notes` are what a check of the same citation would say, such as that it was struck down or is to be amended."""

    ref: str
    title: str
    text: str
    version: str | None
    url: str
    notes: tuple[str, ...]
    as_of: date
    corpus_date: date
    sample: bool


def show(checker: Checker, written: str, as_of: date) -> Shown:
    corpus = checker.corpus
    citations = read_citations(written, corpus.names) if len(written) <= LONGEST_REF else ()
    if not citations and (name := corpus.names.resolve(written)) and (law := corpus.law_on(name, as_of)):
        return _shown(corpus, _contents(corpus, law, as_of), (), as_of)
    if len(citations) != 1:
        example = "‘민법 제766조’나 ‘대법원 2013다61381’"
        raise InputError(f"조문 하나, 판례 하나 또는 법령 이름을 {example}처럼 적어 주세요: {written[:60]}")
    (citation,), (lookup,) = citations, checker.look_up(citations, as_of)
    notes = [finding.message for finding in lookup.findings]
    source, found = lookup.source, lookup.found
    if source is None:
        raise NotFoundError(" ".join(notes))
    if isinstance(citation, StatuteCitation) and citation.basis is Basis.GUESSED:
        notes.insert(0, f"적은 이름과 똑같은 법령이 없어 {citation.law}의 조문을 보여 줍니다.")
    text = source.text
    if isinstance(found, FoundArticle):
        text = found.article.text(found.ref.pinpoint)
    elif isinstance(found, FoundDecision):
        text = _sections(found.decision)
    whole = SourceText(source.citation, source.title, text, source.url, source.version)
    return _shown(corpus, whole, tuple(notes), as_of)


def _shown(corpus: Corpus, source: SourceText, notes: tuple[str, ...], as_of: date) -> Shown:
    return Shown(
        source.citation, source.title, source.text, source.version, source.url, notes, as_of, corpus.date, corpus.sample
    )


def _contents(corpus: Corpus, law: Law, as_of: date) -> SourceText:
    version = corpus.version_on(law, as_of)
    if isinstance(version, NotHeld):
        raise NotFoundError(version.reason)
    if version.repeals:
        raise NotFoundError(f"{spell_date(version.effective)} 폐지된 법령입니다. 그 전의 날짜를 기준일로 주십시오.")
    articles = (each.article for each in corpus.articles_in_force(law, as_of))
    lines = (
        f"{each.number.spell('조')} {each.title}".strip() if each.number.number else each.text() for each in articles
    )
    return SourceText(version.name, "", "\n".join(lines), statute_url(version), edition_of(version))


def _sections(decision: Decision) -> str:
    sections = {
        "판시사항": decision.issues,
        "요지": decision.holdings,
        "심판대상조문": decision.reviewed_provisions,
        "참조조문": decision.cited_provisions,
        "참조판례": decision.cited_cases,
        "전문": decision.opinion,
    }
    printed = "\n\n".join(f"【{name}】\n{text}" for name, text in sections.items() if text)
    return printed or "사건번호와 날짜만 있고, 본문은 자료에 없습니다."

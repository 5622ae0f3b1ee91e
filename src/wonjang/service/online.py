"""Before a check or an answer, fetches from 법제처 what the corpus lacks for it."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import TYPE_CHECKING

from msgspec.structs import replace

from wonjang.checking.codes import Code, Level
from wonjang.checking.found import FoundDecision
from wonjang.checking.lookup import Lookup, is_outdated
from wonjang.checking.report import Finding, Report, status_of, verdict_of
from wonjang.citations.forms import Basis, Citation, DecisionCitation, Origin, StatuteCitation
from wonjang.citations.reader import read_citations
from wonjang.corpus.importing.importer import add_records
from wonjang.corpus.lawgokr.catching_up import ORIGIN
from wonjang.corpus.lawgokr.fetching import Case, LawOfAct, LawOn, RuleOn, Ruling, Want, fetch, national_ids
from wonjang.corpus.links import is_national
from wonjang.corpus.official import RULE
from wonjang.corpus.provisions import NotHeld
from wonjang.corpus.rulebooks_standing import OWN
from wonjang.corpus.search.hits import RELEVANT
from wonjang.corpus.store import Corpus
from wonjang.corpus.texts import Record
from wonjang.documents.limits import require_length
from wonjang.errors import InputError, SetupError, SourceError
from wonjang.law.dates import today_in_korea
from wonjang.law.refs import StatuteRef

if TYPE_CHECKING:
    from wonjang.agent.context import Inquiry
    from wonjang.service.office import Wonjang

MOST_WANTS = 300
_ROUNDS = 3  # a law that has arrived lets the reader make out its 시행령
_HITS = 5
_NAME = r"[가-힣\dA-Za-zㆍ·, ]{1,70}"
_LAW_NAME = re.compile(rf"{_NAME}(?:법|법률|령|규칙|규정|직제)")
_RULE_NAME = re.compile(rf"{_NAME}(?:고시|훈령|예규|지침|통칙|준칙|요령|세칙|기준|규정|규칙)")
_NO_TEXT = {
    Code.LAW_UNIDENTIFIED,
    Code.LAW_NOT_HELD,
    Code.OUTSIDE_CORPUS,
    Code.VERSION_NOT_HELD,
    Code.ADDENDUM_NOT_HELD,
}
_SETTLED_BY_THE_SERVICE = {*_NO_TEXT, Code.VERSION_DOUBTFUL, Code.ANNEX_NOT_HELD, Code.SOURCE_INCOMPLETE}
# An amendment that the corpus has not seen could have added what is cited.
_MAY_BE_NEW = {Code.ARTICLE_NOT_FOUND, Code.PARAGRAPH_NOT_FOUND, Code.ITEM_NOT_FOUND, Code.SUBITEM_NOT_FOUND}
_NO_MATCH = Finding.of(
    Code.NOT_AT_SOURCE, "법제처에서도 찾지 못했습니다. 법제처에 실리지 않은 것도 많으므로, 없다는 뜻은 아닙니다."
)


def check_online(office: "Wonjang", text: str, as_of: date, *, support: bool) -> Report:
    require_length(len(text))
    setbacks = _fetch(office, lambda: [want for wants in _lacking(office, text, as_of).values() for want in wants])
    report = office.checker.check(text, as_of, support=support)
    if not setbacks:
        return report
    lacking, citations = _lacking(office, text, as_of), []
    for checked in report.citations:
        added = dict.fromkeys(setbacks[want] for want in lacking.get(checked.span, ()) if want in setbacks)
        findings = (*checked.findings, *added)
        citations.append(replace(checked, findings=findings, status=status_of(findings)))
    return replace(report, citations=tuple(citations), verdict=verdict_of(citations, report.uncited, report.warnings))


def with_fetched(office: "Wonjang", inquiry: "Inquiry") -> "Inquiry":
    """Fetches what the question cites, and that day's text of the laws that a search here finds for it."""
    from wonjang.agent.intake import guard_input

    question, as_of = guard_input(inquiry, office.corpus.names).query, inquiry.as_of

    def wants() -> Iterator[Want]:
        yield from (want for wants in _lacking(office, question, as_of).values() for want in wants)
        corpus = office.corpus
        for day in dict.fromkeys((as_of, corpus.date)):
            for hit in office.searcher.search(question, as_of=day, kind="statute", k=_HITS):
                if (
                    hit.score >= RELEVANT
                    and isinstance(hit.ref, StatuteRef)
                    and (law := corpus.law_on(hit.ref.law, as_of))
                ):
                    is_lacking = is_outdated(corpus, as_of) or isinstance(corpus.version_on(law, as_of), NotHeld)
                    if is_lacking and is_national(law.id) and not _is_confirmed(corpus, law.name, as_of):
                        yield LawOn(law.name, as_of)

    setbacks = _fetch(office, lambda: list(wants())).values()
    outages = dict.fromkeys(each.message for each in setbacks if each.level is Level.UNCHECKED)
    return replace(inquiry, outages=tuple(outages))


def _fetch(office: "Wonjang", wanted: Callable[[], Sequence[Want]]) -> dict[Want, Finding]:
    """Returns what to say of each thing that was asked for and did not arrive."""
    if office.sample:
        raise InputError("가상 자료(--sample)에는 법제처의 실제 자료를 섞을 수 없습니다.")
    client, today = office.library.client, today_in_korea()
    asked: set[Want] = set()
    setbacks: dict[Want, Finding] = {}
    for _ in range(_ROUNDS):
        office.refresh()
        arrived: dict[Want, list[Record]] = {}
        for want in (each for each in wanted() if each not in asked):
            asked.add(want)
            try:
                if len(asked) > MOST_WANTS:
                    raise SourceError(f"한 번에 {MOST_WANTS}건까지만 조회합니다. 다시 실행하면 이어서 조회합니다.")
                if records := fetch(client, want, office.corpus, today):
                    arrived[want] = records
                else:
                    setbacks[want] = _NO_MATCH
            except SourceError as error:
                setbacks[want] = _unavailable(str(error))
        if not arrived:
            break
        try:
            add_records(
                office.library.folder, (each for records in arrived.values() for each in records), ORIGIN, index=False
            )
        except (OSError, SetupError) as error:
            setbacks |= dict.fromkeys(arrived, _unavailable(f"받은 자료를 저장하지 못했습니다: {error}"))
    office.refresh()
    return setbacks


def _unavailable(cause: str) -> Finding:
    return Finding.of(Code.SOURCE_UNAVAILABLE, f"법제처 조회로 확인하지 못했습니다. {cause}")


def _lacking(office: "Wonjang", text: str, as_of: date) -> dict[tuple[int, int], list[Want]]:
    checker = office.checker
    citations = read_citations(text, checker.corpus.names)
    lookups = checker.look_up(citations, as_of)
    return {
        each.span: list(_wants(checker.corpus, each, lookup, as_of))
        for each, lookup in zip(citations, lookups, strict=True)
    }


def _wants(corpus: Corpus, citation: Citation, lookup: Lookup, as_of: date) -> Iterator[Want]:
    codes = {finding.code for finding in lookup.findings}
    if isinstance(citation, StatuteCitation):
        yield from _statute_wants(corpus, citation, codes, as_of)
    elif isinstance(citation, DecisionCitation):
        held = lookup.found.decision if isinstance(lookup.found, FoundDecision) else None
        if not (held and (held.holdings or held.opinion)) and Code.NUMBER_IMPOSSIBLE not in codes:
            yield Case(citation.numbers[0], None if citation.court_basis is Basis.GUESSED else citation.court)
    elif citation.number and not corpus.interpretation(citation.number):
        yield Ruling(citation.number)


def _statute_wants(corpus: Corpus, citation: StatuteCitation, codes: set[Code], as_of: date) -> Iterator[Want]:
    name = citation.law or " ".join(citation.written_law.strip("「」『』").replace("·", "ㆍ").split())
    held = [law.id for law in corpus.laws_named(name)]
    if any(law_id.startswith(OWN) for law_id in held):
        return
    if any(law_id.startswith(RULE) for law_id in held) or (citation.origin is Origin.ADMINISTRATIVE_RULE and not held):
        if _RULE_NAME.fullmatch(name) and not _is_confirmed(corpus, name, as_of):
            yield RuleOn(name, as_of)
        return
    if not held and (citation.origin is not Origin.STATUTE or not (citation.law or _LAW_NAME.fullmatch(name))):
        return
    claim, ids = citation.version, national_ids(corpus, name)
    acts = ((claim.before, True), (claim.after, False)) if claim else ()
    if named := [(act, before) for act, before in (*acts, (citation.addendum_of, False)) if act]:
        act, before = named[-1] if citation.addendum_of else named[0]
        if codes & _NO_TEXT:
            yield LawOfAct(name, act.number and act.number.lstrip("0"), act.promulgated, before)
    elif claim:
        if not ids:
            yield LawOn(name, as_of)
    else:
        is_lacking = not ids or is_outdated(corpus, as_of) or codes & (_SETTLED_BY_THE_SERVICE | _MAY_BE_NEW)
        if is_lacking and not _is_confirmed(corpus, name, as_of):
            yield LawOn(name, as_of)


def _is_confirmed(corpus: Corpus, name: str, as_of: date) -> bool:
    law = corpus.law_on(name, as_of)
    confirmed = corpus.confirmed_on(law, as_of) if law else None
    return confirmed is not None and confirmed >= min(as_of, today_in_korea())

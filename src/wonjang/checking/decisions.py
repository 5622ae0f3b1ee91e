"""Looks a cited decision up: its court, date, kind, bench and merged numbers, and whether it still stands."""

from calendar import SUNDAY
from collections.abc import Iterator, Sequence
from datetime import date

from msgspec.structs import replace

from wonjang.checking.bench import AGREEING, Bench, bench_of, en_banc_as_cited, kind_by_code
from wonjang.checking.case_numbers import impossibilities, mistyped_from
from wonjang.checking.codes import Code
from wonjang.checking.found import FoundDecision
from wonjang.checking.lookup import Lookup
from wonjang.checking.phrasing import clipped, with_particle
from wonjang.checking.report import Finding, SourceText
from wonjang.citations.cases import is_known_code
from wonjang.citations.forms import Basis, DecisionCitation
from wonjang.corpus.graph import Overruling, Sighting
from wonjang.corpus.store import Corpus
from wonjang.corpus.treatment import describe_overruling
from wonjang.evidence.wording import bigrams, share_found
from wonjang.law.dates import spell_date
from wonjang.law.decisions import Decision
from wonjang.law.refs import CONSTITUTIONAL_COURT, SUPREME_COURT, CaseNumber, DecisionRef

OUTNUMBERED = 4
NAMED_ALIKE = 0.5
# What each separate opinion is called in a decision. Old ones call any of them 소수의견.
_SEPARATE_OPINIONS = {
    "반대의견": ("반대의견", "소수의견"),
    "별개의견": ("별개의견", "소수의견", "별도의견"),
    "보충의견": ("보충의견",),
    "소수의견": ("소수의견", "반대의견", "별개의견"),
}


def look_up_decision(corpus: Corpus, citation: DecisionCitation, today: date) -> Lookup:
    day = citation.decided.as_date() if citation.decided else None
    numbered = [each for number in citation.numbers for each in corpus.decisions_numbered(number)]
    if citation.court is None or citation.court_basis is Basis.GUESSED:
        citation = replace(citation, court=_court_by_date(corpus, citation, numbered, day))
    held = [decision for decision in numbered if decision.court == citation.court]
    # A record of the very decision outweighs any rule about what numbers and dates can be.
    if exact := [decision for decision in held if day and decision.decided == day]:
        return _held(corpus, citation, _best(exact, citation))
    impossible = tuple(impossibilities(citation, today))
    if held:
        lookup = (
            _held_on_another_day(corpus, citation, held)
            if citation.decided
            else _held(corpus, citation, _best(held, citation))
        )
        return replace(lookup, findings=(*impossible, *lookup.findings))
    if impossible:
        suggestion = str(numbered[0].ref) if numbered else None
        return Lookup(citation.ref, tuple(replace(finding, suggestion=suggestion) for finding in impossible))
    return _absent(corpus, citation, numbered)


def _court_by_date(
    corpus: Corpus, citation: DecisionCitation, numbered: Sequence[Decision], day: date | None
) -> str | None:
    """A lower court's number is reused by every court, but hardly with the same date."""
    records: list[Decision | Sighting] = [*numbered, *corpus.graph.sightings(citation.numbers[0])]
    courts = {each.court for each in records if day and each.decided == day}
    return courts.pop() if len(courts) == 1 else None


def _best(decisions: Sequence[Decision], citation: DecisionCitation) -> Decision:
    """One number can have an interim order as well as a judgment, and the source holds some decisions twice."""
    return max(
        decisions,
        key=lambda each: (
            citation.numbers[0] in each.numbers,
            each.kind in (None, citation.form or "판결"),
            bool(each.holdings),
            bool(each.opinion),
            len(each.numbers),
        ),
    )


def _held(corpus: Corpus, citation: DecisionCitation, decision: Decision) -> Lookup:
    bench = bench_of(corpus, decision)
    findings = (
        *_period(citation, decision.decided),
        *_case_name(citation, decision),
        *_kind(citation, bench.kind if bench.kind_agreed else None, bench.kind or bench.usual_kind),
        *_bench(citation, bench.en_banc),
        *_merged(corpus, citation, decision, bench),
        *_opinion(citation, decision, bench),
        *_overruled(corpus.graph.overrulings(decision), decision.court),
    )
    text = clipped(decision.holdings or decision.issues)
    source = SourceText(bench.cite(decision), decision.title, text, decision.url)
    merged = tuple(str(number) for number in decision.numbers if number != citation.numbers[0])
    return Lookup(citation.ref, findings, FoundDecision(decision), source, merged)


def _held_on_another_day(corpus: Corpus, citation: DecisionCitation, held: Sequence[Decision]) -> Lookup:
    assert citation.decided
    decision = _best(held, citation)
    lookup, written = _held(corpus, citation, decision), str(citation.decided)
    if decision.decided is None:
        finding = Finding.of(
            Code.FIELD_UNCONFIRMED, "자료에 선고일이 없어 날짜를 확인하지 못했습니다.", written=written
        )
        return replace(lookup, findings=(finding, *lookup.findings))
    seen = _sightings(corpus, citation)
    as_written, as_held = _citing(seen, citation.decided.as_date()), _citing(seen, decision.decided)
    right, bench = spell_date(decision.decided), bench_of(corpus, decision)
    # The records have misprints too, so a date that courts also give is not called wrong.
    if as_written and as_held <= as_written * (OUTNUMBERED if as_written >= AGREEING else 1):
        message = f"자료에는 {right}로 실려 있으나, 판례 {as_written}건은 이 문서처럼 {written}로 인용합니다. 날짜를 확인하십시오."
        finding = Finding.of(Code.FIELD_UNCONFIRMED, message, written=written, source_says=right)
    elif _may_be_another(citation, decision, bench):
        message = f"이 사건번호로 자료에 있는 것은 {bench.cite(decision)}뿐입니다. 같은 사건의 다른 재판일 수 있어 확인하지 못했습니다."
        return Lookup(citation.ref, (Finding.of(Code.DECISION_NOT_HELD, message),))
    else:
        message = f"날짜가 다릅니다. {written}로 적었으나 {right}입니다."
        finding = Finding.of(Code.DATE_MISMATCH, message, written=written, source_says=right)
    return replace(lookup, findings=(finding, *lookup.findings))


def _may_be_another(citation: DecisionCitation, decision: Decision, bench: Bench) -> bool:
    """A case that ends in a judgment can have orders as well, but one that ends in an order has no judgment."""
    has_judgment = decision.court != CONSTITUTIONAL_COURT and kind_by_code(citation.numbers[0]) != "결정"
    return has_judgment and citation.form is not None and _differ(citation.form, bench.kind or bench.usual_kind)


def _absent(corpus: Corpus, citation: DecisionCitation, elsewhere: Sequence[Decision]) -> Lookup:
    number, ref = citation.numbers[0], citation.ref
    merged = tuple(map(str, citation.numbers[1:]))
    if ref and (seen := _sightings(corpus, citation)):
        return Lookup(ref, tuple(_as_cited(corpus, citation, ref, seen)), merged_numbers=merged)
    suggestion = mistyped_from(corpus, citation) or (elsewhere[0].ref if elsewhere else None)
    if not is_known_code(number.code):
        code, message = Code.CASE_CODE_UNKNOWN, f"알지 못하는 사건부호(‘{number.code}’)이고, 자료에도 없는 사건입니다."
    elif ref is None:
        code, message = (
            Code.COURT_UNSTATED,
            "법원이 적혀 있지 않습니다. 하급심 사건번호는 법원마다 따로 붙어 확인할 수 없습니다.",
        )
    else:
        code = Code.DECISION_NOT_HELD
        message = "자료에 없고, 자료에 있는 판례가 인용한 적도 없습니다. 공개되지 않은 재판일 수 있으니 원문을 직접 확인하십시오."
        message += "".join(_signs_of_invention(citation))
    finding = Finding.of(code, message, suggestion=str(suggestion) if suggestion else None)
    return Lookup(ref, (finding,), merged_numbers=merged)


def _signs_of_invention(citation: DecisionCitation) -> Iterator[str]:
    day = citation.decided.as_date() if citation.decided else None
    if day and day.weekday() == SUNDAY:
        yield " 적힌 날짜는 일요일입니다."
    if citation.en_banc and citation.court == SUPREME_COURT:
        yield " 전원합의체 재판은 거의 모두 공개되므로 특히 의심스럽습니다."


def _as_cited(
    corpus: Corpus, citation: DecisionCitation, ref: DecisionRef, seen: Sequence[Sighting]
) -> Iterator[Finding]:
    """For a case that is known only from the decisions that cite it."""
    day = citation.decided.as_date() if citation.decided else None
    usual = next((sighting for sighting in seen if sighting.decided), None)
    same_day = [sighting for sighting in seen if sighting.decided == (day or (usual and usual.decided))]
    count = len({decision_id for sighting in seen for decision_id in sighting.citing})
    shown = same_day[0] if same_day else usual
    dated = f"({spell_date(shown.decided)})" if shown and shown.decided else ""
    message = f"본문은 자료에 없으나, 판례 {count}건이 인용한 사건입니다{dated}. 내용은 원문으로 확인하십시오."
    yield Finding.of(Code.DECISION_CITED_ONLY, message)
    if day and usual and usual.decided and not same_day:
        written, right = spell_date(day), spell_date(usual.decided)
        proven = _citing(seen, usual.decided) >= AGREEING and not (citation.form and _differ(citation.form, usual.form))
        message = f"날짜가 다릅니다. {written}로 적었으나, 이 사건을 인용한 판례에는 {right}로 되어 있습니다."
        yield Finding.of(
            Code.DATE_MISMATCH if proven else Code.FIELD_UNCONFIRMED, message, written=written, source_says=right
        )
    yield from _period(citation, usual.decided if usual else None)
    if forms := [sighting for sighting in same_day if sighting.form]:
        agreed = forms[0].form if len(forms) == 1 and len(forms[0].citing) >= AGREEING else None
        yield from _kind(citation, agreed, forms[0].form)
    if same_day and ref.court == SUPREME_COURT:
        yield from _bench(citation, en_banc_as_cited(same_day))
    yield from _overruled(corpus.graph.overrulings_of(ref.court, citation.numbers), ref.court)


def _sightings(corpus: Corpus, citation: DecisionCitation) -> list[Sighting]:
    return [sighting for sighting in corpus.graph.sightings(citation.numbers[0]) if sighting.court == citation.court]


def _citing(seen: Sequence[Sighting], day: date | None) -> int:
    return len({decision_id for sighting in seen if day and sighting.decided == day for decision_id in sighting.citing})


def _differ(written: str, kind: str | None) -> bool:
    """결정 and 명령 are not told apart: the source's closing formula does not do so reliably."""
    return kind is not None and (written == "판결") != (kind == "판결")


def _period(citation: DecisionCitation, decided: date | None) -> Iterator[Finding]:
    """A year beside a bare number may be that of something else in the story, so it is a fault only beside 판결."""
    period = citation.period
    if period and not (decided and period.year == decided.year and period.month in (0, decided.month)):
        written = f"{period.year}년{f' {period.month}월' if period.month else ''}"
        right = spell_date(decided) if decided else None
        message = (
            f"적은 때는 {written}이나 선고일은 {right}입니다."
            if right
            else "자료에 선고일이 없어 날짜를 확인하지 못했습니다."
        )
        code = Code.DATE_MISMATCH if right and citation.form else Code.FIELD_UNCONFIRMED
        yield Finding.of(code, message, written=written, source_says=right)


def _case_name(citation: DecisionCitation, decision: Decision) -> Iterator[Finding]:
    """Cases have popular names too, so one that the headnotes bear out passes."""
    name = citation.case_name
    if name and share_found(bigrams(name), f"{decision.title} {decision.issues} {decision.holdings}") < NAMED_ALIKE:
        message = f"사건명을 ‘{name}’(으)로 적었으나 자료에는 ‘{decision.title}’입니다. 같은 사건인지 확인하십시오."
        yield Finding.of(Code.FIELD_UNCONFIRMED, message, written=name, source_says=decision.title)


def _kind(citation: DecisionCitation, kind: str | None, usual: str | None) -> Iterator[Finding]:
    written = citation.form
    if written and kind and _differ(written, kind):
        message = f"재판의 종류가 다릅니다. {with_particle(written, '이/가')} 아니라 {kind}입니다."
        yield Finding.of(Code.KIND_MISMATCH, message, written=written, source_says=kind)
    elif written and not kind and _differ(written, usual):
        message = f"{written}인지 자료로 확인하지 못했습니다. {usual}일 수 있습니다."
        yield Finding.of(Code.FIELD_UNCONFIRMED, message, written=written, source_says=usual)


def _bench(citation: DecisionCitation, en_banc: bool | None) -> Iterator[Finding]:
    full, panel = ("전원합의체", "소부") if citation.court == SUPREME_COURT else ("전원재판부", "지정재판부")
    if citation.en_banc is None:
        if en_banc and citation.court == SUPREME_COURT and citation.decided and citation.form:
            yield Finding.of(
                Code.BENCH_OMITTED, "전원합의체 재판입니다. 인용에 그 표시가 빠져 있습니다.", source_says=full
            )
    elif en_banc is None:
        written = full if citation.en_banc else panel
        yield Finding.of(Code.FIELD_UNCONFIRMED, f"{written} 재판인지 자료로 확인하지 못했습니다.", written=written)
    elif en_banc != citation.en_banc:
        written = full if citation.en_banc else panel
        yield Finding.of(
            Code.BENCH_MISMATCH, f"{written} 재판이 아닙니다.", written=written, source_says=full if en_banc else panel
        )


def _merged(corpus: Corpus, citation: DecisionCitation, decision: Decision, bench: Bench) -> Iterator[Finding]:
    every = ", ".join(map(str, decision.numbers))
    for number in citation.numbers:
        if number in decision.numbers:
            continue
        held = [each for each in corpus.decisions_numbered(number) if each.court == decision.court]
        seen = [each for each in corpus.graph.sightings(number) if each.court == decision.court]
        days = {each.decided for each in held} | {each.decided for each in seen}
        if decision.decided in days or _heads(decision, number):
            continue
        # A record with one number may just leave the others out.
        proven = any(each.decided for each in held) or len(decision.numbers) > 1
        said = "이 재판의 사건번호가 아닙니다" if proven else "이 재판에 병합되었는지 확인하지 못했습니다"
        message = f"{with_particle(number, '은/는' if proven else '이/가')} {said}. 자료에 실린 번호는 {every}입니다."
        code = Code.MERGED_NUMBER_MISMATCH if proven else Code.FIELD_UNCONFIRMED
        yield Finding.of(code, message, written=str(number), source_says=every)
    if not set(decision.numbers) <= set(citation.numbers):
        message = f"병합 사건입니다. 사건번호를 모두 적으면 {bench.cite(decision)}입니다."
        yield Finding.of(Code.MERGED_NUMBERS_OMITTED, message, source_says=every)


def _heads(decision: Decision, number: CaseNumber) -> bool:
    return str(number) in decision.opinion[:3000]


def _opinion(citation: DecisionCitation, decision: Decision, bench: Bench) -> Iterator[Finding]:
    written = citation.opinion
    if written not in _SEPARATE_OPINIONS:
        return
    held = f"{decision.issues}{decision.holdings}{decision.opinion}".replace(" ", "")
    if any(name in held for name in _SEPARATE_OPINIONS[written]):
        return
    # A panel must be unanimous. The Constitutional Court names its opinions freely, so silence there proves nothing.
    if decision.court == SUPREME_COURT and (decision.opinion or (bench.en_banc is False and written != "보충의견")):
        yield Finding.of(Code.OPINION_NOT_FOUND, f"이 재판에는 {written}이 없습니다.", written=written)
    else:
        yield Finding.of(Code.FIELD_UNCONFIRMED, f"{written}이 있는지 자료로 확인하지 못했습니다.", written=written)


def _overruled(overrulings: Sequence[Overruling], court: str) -> Iterator[Finding]:
    for overruling in overrulings:
        yield Finding.of(
            Code.OVERRULED if overruling.by.court == court else Code.REVERSED,
            describe_overruling(overruling, court),
            source_says=clipped(overruling.passage),
            suggestion=str(overruling.by.ref),
        )

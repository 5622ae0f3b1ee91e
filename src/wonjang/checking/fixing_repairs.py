"""Repairs one faulty statement of a document, from a ledger of what it cites and what it may have meant."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Literal, assert_never

from msgspec.structs import replace

from wonjang.checking.checker import Checker
from wonjang.checking.claims import flaw_of
from wonjang.checking.codes import Code, Level
from wonjang.checking.fixing_edits import Change, ChangeKind, Editor
from wonjang.checking.found import FoundDecision
from wonjang.checking.lookup import Lookup
from wonjang.checking.report import CheckedCitation, Finding
from wonjang.checking.sources import id_of, read_source, source_id
from wonjang.citations.reader import read_citations
from wonjang.evidence.gate import Gate, GatePolicy
from wonjang.evidence.ledger import Cited, Claim, Ledger
from wonjang.evidence.repairs import Correct, Drop, Rebind, Requote
from wonjang.evidence.review import Assessment, review_claim
from wonjang.evidence.sources import Hit
from wonjang.evidence.wording import bigrams, share_found, shared_opening
from wonjang.grounding.quantities import read_quantities
from wonjang.law.refs import StatuteRef

SUBSTITUTES = 5
LONGEST_QUERY = 500
# Among many sources found by search, one will seem to support almost any loose sentence. So a source that the
# writer did not choose stands in only where the two are nearly the same words: these shares of each in the other.
OF_STATEMENT, OF_PASSAGE = 0.75, 0.4
AS_CLOSE = 0.05
RETOLD, LONGEST_REQUOTE = 0.5, 3  # the share of a statement that its stand-in must hold; times its length
_LEANS_ON_CONTEXT = re.compile(r"\A(?:위와|이와|이러한|그러|그런|따라서|다만|이 경우)|전항|다음 각 [호목]|여부\(")
_FIGURES = {Code.QUANTITY_MISMATCH, Code.QUANTITY_OUTDATED}
_MISSTATED = {*_FIGURES, Code.BOUND_MISMATCH, Code.TERM_SWAPPED, Code.POLARITY_REVERSED, Code.MODALITY_CHANGED}
# The number identifies the decision, and the rest of the citation can be copied from it.
_DECISION_FIELDS = {
    Code.DATE_MISMATCH,
    Code.DATE_IMPOSSIBLE,
    Code.KIND_MISMATCH,
    Code.BENCH_MISMATCH,
    Code.MERGED_NUMBER_MISMATCH,
}


def read_into_ledger(checker: Checker, query: str, ids: Sequence[str], as_of: date) -> Ledger:
    sources = [source for each in dict.fromkeys(ids) if (source := read_source(checker.corpus, each, as_of))]
    gate = Gate(GatePolicy(reads=len(sources), read_tokens=None))
    gate, _ = gate.search(query, [Hit(source.id, source.title) for source in sources])
    for source in sources:
        gate, _ = gate.read(source)
    return gate.ledger


def corrected_fields(checker: Checker, editor: Editor, lookups: Sequence[Lookup], as_of: date) -> list[Change] | None:
    """None unless every fault is a wrong field of a held decision. One that no longer stands is left for a person."""
    changes: list[Change] = []
    for citation, lookup in zip(editor.citations, lookups, strict=True):
        if citation not in editor.faulty:
            continue
        codes = {finding.code for finding in faults_of([citation])}
        if not isinstance(lookup.found, FoundDecision) or not codes <= _DECISION_FIELDS:
            return None
        ledger = read_into_ledger(checker, citation.written, [id_of(lookup.found)], as_of)
        changes += (change for each in ledger.active for change in editor.correct_field(citation, Cited(each, None)))
    return changes


def corrected_figures(checker: Checker, editor: Editor, lookups: Sequence[Lookup], as_of: date) -> list[Change]:
    """Where several figures are wrong, as after an amendment, no one correction verifies alone."""
    faults = list(faults_of(editor.faulty))
    if len(lookups) > 1 or len(faults) < 2 or not lookups[0].found or any(each.code not in _FIGURES for each in faults):
        return []
    ledger = read_into_ledger(checker, editor.reason, [id_of(lookups[0].found)], as_of)
    passages = (Cited(entry, passage) for entry in ledger.active for passage in entry.citable)
    cited = next((each for each in passages if _was_compared(editor, each)), None)
    changes: list[Change] = []
    for fault in faults:
        wrong, right = fault.written or "", fault.source_says or ""
        if not (cited and cited.passage and right and right in cited.passage.text and _same_unit(wrong, right)):
            return []
        changes += editor.correct(wrong, right, cited)
    return changes


def repaired_statement(
    checker: Checker, editor: Editor, statement: str, lookups: Sequence[Lookup], as_of: date
) -> list[Change]:
    """Nothing, if no repair verifies."""
    own = [each for lookup in lookups for each in _own_ids(checker, lookup, as_of)]
    substitutes = _substitutes(checker, editor.faulty, statement, as_of)
    ledger = read_into_ledger(checker, statement, [*own, *substitutes], as_of)
    draft = _draft(statement, ledger, own)
    flaws = tuple(flaw_of(finding, draft.quote) for finding in faults_of(editor.faulty))

    def verify(claim: Claim) -> Assessment:
        return Assessment(False, flaws) if claim is draft else checker.check_claim(claim, ledger, as_of)

    # The right source under a wrong title or 항 needs only to be cited properly.
    if len(draft.evidence) == 1 and checker.check_claim(draft, ledger, as_of).supported:
        return editor.recite(_widened(ledger.cited(draft)[0], statement), ChangeKind.REBIND)
    reviewed = review_claim(draft, ledger, verify)
    if reviewed.claim is None:
        return []
    (cited,) = ledger.cited(reviewed.claim)
    match reviewed.repair:
        case Rebind():
            return editor.recite(_widened(cited, statement), ChangeKind.REBIND)
        case Correct(wrong=wrong, right=right):
            words = statement[slice(*wrong)], reviewed.claim.quote[slice(*right)]
            changes = editor.correct(*words, _widened(cited, reviewed.claim.text)) if _same_unit(*words) else []
            return changes or _requoted(editor, statement, cited)
        case Requote():
            return _requoted(editor, statement, cited)
        case Drop() | None:
            return []
        case _:
            assert_never(reviewed.repair)


def faults_of(citations: Sequence[CheckedCitation]) -> Iterator[Finding]:
    return (finding for citation in citations for finding in citation.findings if finding.level is Level.FAULT)


def _requoted(editor: Editor, statement: str, cited: Cited) -> list[Change]:
    """Only by the passage that the statement got wrong, and only if that reads alone and says little else."""
    words = cited.passage.text if cited.passage else ""
    fits = share_found(bigrams(statement), words) >= RETOLD and len(words) <= LONGEST_REQUOTE * len(statement)
    stands = fits and _was_compared(editor, cited) and not _LEANS_ON_CONTEXT.search(words)
    return editor.requote(words, cited) if stands else []


def _was_compared(editor: Editor, cited: Cited) -> bool:
    return cited.passage is not None and any(each.passage == cited.passage.text for each in editor.faulty)


def _same_unit(wrong: str, right: str) -> bool:
    """The 1년 of a condition must not take the place of the 20일 of a leave."""
    return len({each.unit for words in (wrong, right) for each in read_quantities(words)}) < 2


def _own_ids(checker: Checker, lookup: Lookup, as_of: date) -> Iterator[str]:
    """The cited source; for a 항 or 호 that is not there, its article."""
    if lookup.found:
        yield id_of(lookup.found)
    elif lookup.source and isinstance(lookup.ref, StatuteRef) and (law := checker.corpus.law_on(lookup.ref.law, as_of)):
        yield source_id(lookup.ref, law.id)


def _substitutes(checker: Checker, faulty: Sequence[CheckedCitation], statement: str, as_of: date) -> Iterator[str]:
    """What the citation itself points to, as by its title, and what search finds. A statute is never a case's stand-in."""
    found = []
    for finding in faults_of(faulty):
        suggested = checker.look_up(read_citations(finding.suggestion or "", checker.corpus.names), as_of)
        ids = [id_of(lookup.found) for lookup in suggested if lookup.found]
        if finding.code is Code.OFF_POINT:
            found += ids
        else:
            yield from ids
    # A source that the sentence misstates is still the one meant, though another law may have the very words.
    if any(finding.code in _MISSTATED for finding in faults_of(faulty)):
        return
    kind: Literal["statute", "decision"] = "statute" if isinstance(faulty[0].identity, StatuteRef) else "decision"
    hits = checker.get_searcher().search(statement[:LONGEST_QUERY], as_of=as_of, kind=kind, k=SUBSTITUTES)
    for each in (*found, *(source_id(hit.ref, hit.source_id) for hit in hits)):
        source = read_source(checker.corpus, each, as_of)
        is_kin = source and source.identity["kind"] == kind and _may_be_meant(faulty[0], source.ref)
        if source and is_kin and any(_alike(statement, p.text) for p in source.passages):
            yield each


def _may_be_meant(cited: CheckedCitation, ref: str) -> bool:
    """A slip is in the number or in the name. An article that differs in both governs other people."""
    if not isinstance(written := cited.identity, StatuteRef):
        return True
    law, _, article = ref.rpartition(" ")
    return law.startswith(written.law) or written.law.startswith(law) or str(written.authority).endswith(f" {article}")


def _alike(statement: str, passage: str) -> bool:
    return (
        share_found(bigrams(statement), passage) >= OF_STATEMENT
        and share_found(bigrams(passage), statement) >= OF_PASSAGE
    )


def _widened(cited: Cited, statement: str) -> Cited:
    """Every 호 repeats its lead-in, so a statement of the lead-in is cited at the place that holds them all."""
    if not (cited.passage and cited.passage.ref):
        return cited
    wanted = bigrams(statement)
    least = share_found(wanted, cited.passage.text) - AS_CLOSE
    places = [each.ref for each in cited.entry.citable if share_found(wanted, each.text) >= least]
    return Cited(cited.entry, replace(cited.passage, ref=shared_opening(places)))


def _draft(statement: str, ledger: Ledger, own: Sequence[str]) -> Claim:
    """The statement as a claim on the sources that it cites, quoting their nearest passage."""
    entries = [entry for entry in ledger.active if entry.source.id in own]
    wanted = bigrams(statement)
    passages = [passage.text for entry in entries for passage in entry.citable]
    quote = max(passages, key=lambda passage: share_found(wanted, passage), default="")
    return Claim(statement, tuple(entry.id for entry in entries), quote)

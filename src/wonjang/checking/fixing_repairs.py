"""Repairs one faulty statement of a document, from a ledger of what it cites and what it may have meant."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import assert_never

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
from wonjang.evidence.wording import bigrams, share_found
from wonjang.law.refs import StatuteRef

SUBSTITUTES = 5
LONGEST_QUERY = 500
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


def corrected_fields(checker: Checker, editor: Editor, lookups: Sequence[Lookup], as_of: date) -> list[Change]:
    """Where every fault is a wrong field of a held decision, and no statement is left in doubt.

    Mending the date of a case that says something else would only make an invented authority look real.
    """
    changes = []
    for citation, lookup in zip(editor.citations, lookups, strict=True):
        if citation not in editor.faulty:
            continue
        codes = {finding.code for finding in citation.findings if finding.level is not Level.NOTE}
        if not isinstance(lookup.found, FoundDecision) or not codes <= _DECISION_FIELDS:
            return []
        ledger = read_into_ledger(checker, citation.written, [id_of(lookup.found)], as_of)
        changes += (
            editor.put(citation.span, each.source.citation, ChangeKind.CORRECT, Cited(each, None))
            for each in ledger.entries
        )
    return changes


def repaired_statement(
    checker: Checker, editor: Editor, statement: str, lookups: Sequence[Lookup], as_of: date
) -> list[Change]:
    """Nothing, if no repair verifies."""
    own = [each for lookup in lookups for each in _own_ids(checker, lookup, as_of)]
    ledger = read_into_ledger(
        checker, statement, [*own, *_substitutes(checker, editor.faulty, statement, as_of)], as_of
    )
    draft = _draft(statement, ledger, own)
    flaws = tuple(flaw_of(finding) for finding in faults_of(editor.faulty))

    def verify(claim: Claim) -> Assessment:
        return Assessment(False, flaws) if claim is draft else checker.check_claim(claim, ledger, as_of)

    # The right source under a wrong title or 항 needs only to be cited properly.
    if len(draft.evidence) == 1 and checker.check_claim(draft, ledger, as_of).supported:
        return editor.recite(ledger.cited(draft)[0], ChangeKind.REBIND)
    reviewed = review_claim(draft, ledger, verify)
    if reviewed.claim is None:
        return []
    (cited,) = ledger.cited(reviewed.claim)
    match reviewed.repair:
        case Rebind():
            return editor.recite(cited, ChangeKind.REBIND)
        case Correct(wrong=wrong, right=right):
            changes = editor.correct(statement[slice(*wrong)], reviewed.claim.quote[slice(*right)], cited)
            return changes or editor.requote(reviewed.claim.quote, cited)
        case Requote():
            return editor.requote(reviewed.claim.text, cited)
        case Drop() | None:
            return []
        case _:
            assert_never(reviewed.repair)


def faults_of(citations: Sequence[CheckedCitation]) -> Iterator[Finding]:
    return (finding for citation in citations for finding in citation.findings if finding.level is Level.FAULT)


def _own_ids(checker: Checker, lookup: Lookup, as_of: date) -> Iterator[str]:
    """The cited source; for a 항 or 호 that is not there, its article."""
    if lookup.found:
        yield id_of(lookup.found)
    elif lookup.source and isinstance(lookup.ref, StatuteRef) and (law := checker.corpus.law_on(lookup.ref.law, as_of)):
        yield source_id(lookup.ref, law.id)


def _substitutes(checker: Checker, faulty: Sequence[CheckedCitation], statement: str, as_of: date) -> Iterator[str]:
    for finding in faults_of(faulty):
        suggested = read_citations(finding.suggestion or "", checker.corpus.names)
        yield from (id_of(lookup.found) for lookup in checker.look_up(suggested, as_of) if lookup.found)
    hits = checker.get_searcher().search(statement[:LONGEST_QUERY], as_of=as_of, k=SUBSTITUTES)
    yield from (source_id(hit.ref, hit.source_id) for hit in hits)


def _draft(statement: str, ledger: Ledger, own: Sequence[str]) -> Claim:
    """The statement as a claim on the sources that it cites, quoting their nearest passage."""
    entries = [entry for entry in ledger.active if entry.source.id in own]
    wanted = bigrams(statement)
    passages = [passage.text for entry in entries for passage in entry.citable]
    quote = max(passages, key=lambda passage: share_found(wanted, passage), default="")
    return Claim(statement, tuple(entry.id for entry in entries), quote)

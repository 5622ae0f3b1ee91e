"""Whether the sources say what a text attributes to them."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import TYPE_CHECKING

from msgspec import Struct, structs

from wonjang.checking import support_findings as say
from wonjang.checking.codes import Code
from wonjang.checking.found import Found, FoundArticle, FoundDecision
from wonjang.checking.report import Finding, Scope
from wonjang.checking.support_elsewhere import Elsewhere
from wonjang.checking.support_grounds import GroundsReader, joined
from wonjang.checking.support_weights import load_score, load_vocabulary
from wonjang.checking.titles import is_topic_of, titled
from wonjang.citations.forms import Citation, DecisionCitation, Span, StatuteCitation
from wonjang.grounding.attribution import Attribution, Role, attribute, plain
from wonjang.grounding.grounds import Flaw, Grounds
from wonjang.grounding.judge import Judge
from wonjang.grounding.weighing import Weigher, Weighing
from wonjang.law.refs import WHOLE, StatuteRef

if TYPE_CHECKING:
    from wonjang.corpus.search.searcher import Searcher
    from wonjang.corpus.store import Corpus

LONGEST_STATEMENT = 3000
_OWN_SHARE = 0.35  # of a statement, that each of several sources must have to be shown as supporting it
_COPIED = 0.85
_CLOSE = 0.6  # the same, in one passage, for a source that the others could do without
_SENTENCE = re.compile(r"(?:[다요함음임됨고며]|므로|지만)\W*$")  # and not a label
_CREDITS_MINORITY = re.compile(r"(?:반대|별개|보충|소수) ?의견(?:에서|에 따르면|에 의하면)?[은는도]?")


class Support(Struct, frozen=True):
    """The statement is supported when no finding is graver than a note."""

    scope: Scope
    findings: tuple[Finding, ...] = ()
    statement: Span | None = None
    passage: str | None = None
    score: float | None = None


class SupportChecker:
    """Threads may share one."""

    def __init__(self, corpus: "Corpus", get_searcher: Callable[[], "Searcher"], judges: Sequence[Judge] = ()) -> None:
        self._corpus, self._grounds, self._judges = corpus, GroundsReader(corpus), judges
        self._weigher = Weigher(load_vocabulary(), load_score("support"))
        self._elsewhere = Elsewhere(corpus, self._grounds, self._weigher, get_searcher)

    def check(
        self, text: str, citations: Sequence[Citation], found: Sequence[Found | None], as_of: date
    ) -> list[Support]:
        """One result for each citation. `found` holds the source of each, or None where there is none to read."""
        results: list[Support] = []
        known: dict[object, list[Support]] = {}
        for said in dict.fromkeys(attribute(text, citations, self._weigher.vocabulary.unwrap)):
            cited = [citations[index] for index in said.cited]
            key = (
                said.role,
                said.direct,
                said.wording,
                said.statement,
                *(structs.replace(each, span=(0, 0)) for each in cited),
            )
            if key not in known:
                supports = self._supports(said, cited, [found[index] for index in said.cited], as_of)
                known[key] = list(map(_as_applied, supports)) if said.role is Role.FACTS else supports
            results += (
                structs.replace(each, statement=said.span) if each.scope is Scope.SUPPORT else each
                for each in known[key]
            )
            if said.sequels and (source := found[said.cited[0]]) and not results[-1].findings:
                results[-1] = self._against_sequels(said, source, as_of) or results[-1]
        return results

    def check_statement(self, statement: str, sources: Sequence[Found], as_of: date) -> Support:
        """A statement of law that has no citation in it, against its sources taken together."""
        said = Attribution(Role.LAW, (), None, plain(statement), plain(statement))
        if len(said.statement) > LONGEST_STATEMENT:
            return Support(Scope.SUPPORT, (say.TOO_LONG,))
        if len(sources) == 1:
            return self._alone(said, sources[0], as_of, firm=True)
        together = self._together(said, sources, as_of)
        return _support(together, tuple(self._objections(together, None, as_of, firm=True))) if together else _NO_TEXT

    def _against_sequels(self, said: Attribution, source: Found, as_of: date) -> Support | None:
        """A sound first sentence must not vouch for a 단서 that the source contradicts. Commentary is let be."""
        if isinstance(source, FoundArticle):
            source = structs.replace(source, ref=structs.replace(source.ref, pinpoint=WHOLE))
        for sequel in said.sequels:
            own = self._own(sequel, source, as_of)
            # "If not, then not" is commentary, unless it is nearly the source's sentence.
            copy = own is not None and own.alignment.copied >= _CLOSE
            objections = (each for each in own.objections if copy or each.flaw is not Flaw.POLARITY) if own else ()
            if against := tuple(each for each in objections if each.source_says):
                findings = tuple(say.objection_finding(each, firm=False) for each in against)
                return Support(Scope.SUPPORT, findings, sequel.span, against[0].passage)
        return None

    def _has_share(self, said: Attribution, own: Weighing, others: Sequence[Found], as_of: date) -> bool:
        """A long headnote has a third of the words of any sentence, so a source must be close, or else be needed."""
        if own.alignment.fit < _OWN_SHARE:
            return False
        rest = None if own.alignment.passage_fit >= _CLOSE else self._together(said, others, as_of)
        return not (rest and rest.supported)

    def _supports(
        self, said: Attribution, cited: list[Citation], sources: list[Found | None], as_of: date
    ) -> list[Support]:
        if said.role is Role.MENTION:
            return [Support(Scope.EXISTENCE)] * len(cited)
        if len(said.statement) > LONGEST_STATEMENT:
            return [Support(Scope.SUPPORT, (say.TOO_LONG,))] * len(cited)
        if said.role is Role.NAMING:
            return [self._named(said, source, as_of) if source else _NO_SOURCE for source in sources]
        if said.role is Role.TOPIC:
            return [self._topic(said, source, as_of) if source else _NO_SOURCE for source in sources]
        # A 구 법 may be meant in a wording other than the one that is held.
        firm = said.role is Role.LAW and not any(isinstance(each, StatuteCitation) and each.version for each in cited)
        if len(cited) > 1:
            return self._shared(said, sources, as_of, firm=firm)
        opinion = cited[0].opinion if isinstance(cited[0], DecisionCitation) else None
        return [self._alone(said, sources[0], as_of, firm=firm, opinion=opinion or "") if sources[0] else _NO_SOURCE]

    def _alone(self, said: Attribution, source: Found, as_of: date, *, firm: bool, opinion: str = "") -> Support:
        if isinstance(source, FoundDecision) and _CREDITS_MINORITY.search(f"{opinion} {said.statement}"):
            grounds = self._grounds.minorities(source.decision)
            bare = structs.replace(said, statement=_CREDITS_MINORITY.sub("", said.statement))
            return self._concluded(self._weigh(bare, grounds), source, as_of, firm=False) if grounds.cited else _NO_TEXT
        own = self._own(said, source, as_of)
        if own is None:
            return _NO_TEXT
        if misplaced := self._misplaced(said, own, source, as_of, firm=firm):
            return _support(own, (misplaced,))
        return self._concluded(own, source, as_of, firm=firm)

    def _shared(self, said: Attribution, sources: list[Found | None], as_of: date, *, firm: bool) -> list[Support]:
        """Each source supports the statement alone, or has its share of what they support together."""
        owns = [self._own(said, source, as_of) if source else None for source in sources]
        held = [source for source in sources if source]
        settled = all(own.supported or (own.alignment.fit < _OWN_SHARE and not own.objections) for own in owns if own)
        together = None if settled or len(held) < 2 else self._together(said, held, as_of)
        results = []
        for source, own in zip(sources, owns, strict=True):
            if not (source and own):
                results.append(_NO_TEXT if source else _NO_SOURCE)
            elif own.supported:
                results.append(self._minority(said, own, source) or _support(own, ()))
            elif (
                together
                and together.supported
                and self._has_share(said, own, [each for each in held if each is not source], as_of)
            ):
                results.append(
                    self._minority(said, own, source) or _support(structs.replace(together, passage=own.passage), ())
                )
            else:
                mine = tuple(
                    each for each in (together or own).objections if each.passage in own.alignment.grounds.passages
                )
                own = structs.replace(own, objections=mine)
                certain = firm and all(owns) and not any(other and other.supported for other in owns)
                results.append(_support(own, tuple(self._objections(own, source, as_of, firm=certain))))
        return results

    def _named(self, said: Attribution, source: Found, as_of: date) -> Support:
        """A thing named in passing is no claim, provided that the source has it and nothing else is attributed."""
        grounds = self._grounds.of(source, as_of)
        if not grounds.cited:
            return _NO_TEXT
        own = self._weigh(said, grounds)
        if any(objection.firm for objection in own.objections) and own.fit >= _OWN_SHARE * 2:
            return self._concluded(own, source, as_of, firm=False)
        if any(self._weigher.align(thing, grounds).fit >= 1 - _OWN_SHARE for thing in said.named):
            return Support(Scope.EXISTENCE)
        return _support(structs.replace(own, objections=()), ())

    def _topic(self, said: Attribution, source: Found, as_of: date) -> Support:
        """A bare noun phrase serves as a title, and claims nothing if it is the article's."""
        if isinstance(source, FoundArticle):
            if is_topic_of(source.article, said.statement):
                return Support(Scope.EXISTENCE)
            other = titled(self._corpus.articles(source.version), said.statement) if len(said.cited) == 1 else None
            if other and other.number != source.article.number:
                better = StatuteRef(source.ref.law, other.number)
                return Support(Scope.SUPPORT, (say.topic_elsewhere(said.statement, source.article.title, better),))
        return self._alone(said, source, as_of, firm=False)

    def _weigh(self, said: Attribution, grounds: Grounds) -> Weighing:
        return self._weigher.weigh(self._weigher.align(said.statement, grounds), said.wording)

    def _own(self, said: Attribution, source: Found, as_of: date) -> Weighing | None:
        """Against a decision's headnote, or its reasons where they come clearly closer."""
        grounds = self._grounds.of(source, as_of)
        if not grounds.cited:
            return None
        own = self._weigh(said, grounds)
        if isinstance(source, FoundDecision) and source.decision.opinion and not own.supported:
            reasons = self._weigher.align(said.statement, self._grounds.reasons(source.decision))
            if reasons.grounds.cited and reasons.passage_fit > own.fit + 0.1:
                return self._weigher.weigh(reasons, said.wording)
        return own

    def _together(self, said: Attribution, sources: Sequence[Found], as_of: date) -> Weighing | None:
        grounds = joined([self._grounds.of(source, as_of) for source in sources])
        return self._weigher.consult(self._weigh(said, grounds), self._judges) if grounds.cited else None

    def _misplaced(self, said: Attribution, own: Weighing, source: Found, as_of: date, *, firm: bool) -> Finding | None:
        match source:
            case FoundArticle():
                nearby = self._elsewhere.other_place(own, source, as_of, firm=firm)
            case FoundDecision():
                nearby = self._dissent(said, own, source, firm=firm)
        if nearby or own.supported or not (firm and said.direct and _SENTENCE.search(said.statement)):
            return nearby
        return self._elsewhere.other_subject(own, source, as_of)

    def _dissent(self, said: Attribution, own: Weighing, source: FoundDecision, *, firm: bool) -> Finding | None:
        if not (closer := self._elsewhere.minority(own, source, said.wording)):
            return None
        theirs, kind = closer
        against = kind in ("반대의견", "소수의견") and theirs.supported and not own.supported
        # A dissent restates the court's view in order to attack it, so a paraphrase of either is close to it.
        copied = theirs.alignment.copied >= _COPIED and theirs.alignment.copied > own.alignment.copied
        return say.minority(kind, theirs.passage, firm=firm and against and copied)

    def _minority(self, said: Attribution, own: Weighing, source: Found) -> Support | None:
        finding = self._dissent(said, own, source, firm=False) if isinstance(source, FoundDecision) else None
        return _support(own, (finding,)) if finding else None

    def _concluded(self, own: Weighing, source: Found, as_of: date, *, firm: bool) -> Support:
        own = self._weigher.consult(own, self._judges)
        return _support(own, tuple(self._objections(own, source, as_of, firm=firm)))

    def _objections(self, own: Weighing, source: Found | None, as_of: date, *, firm: bool) -> Iterator[Finding]:
        for objection in own.objections:
            earlier = None
            if firm and objection.flaw is Flaw.QUANTITY and isinstance(source, FoundArticle):
                earlier = self._elsewhere.earlier_figure(own, objection, source, as_of)
            yield earlier or say.objection_finding(objection, firm=firm and objection.firm)


_NO_SOURCE = Support(Scope.SUPPORT)  # the finding of the lookup says why
_NO_TEXT = Support(Scope.SUPPORT, (say.NO_TEXT,))


def _as_applied(support: Support) -> Support:
    """The sums and dates of a case are not to be found in the law, and saying so of each would only be noise."""
    idle = (
        each == say.not_established()
        or (each.code is Code.WORDING_DIFFERS and not each.source_says and (each.written or "")[:1].isdigit())
        for each in support.findings
    )
    return structs.replace(support, findings=(say.APPLIED,)) if support.findings and all(idle) else support


def _support(weighing: Weighing, findings: tuple[Finding, ...]) -> Support:
    """The score is of what the rules leave open, so a statement with a finding against it has none."""
    passage = weighing.objections[0].passage if weighing.objections else weighing.passage
    if findings:
        return Support(Scope.SUPPORT, findings, passage=passage)
    if not weighing.supported:
        findings = (say.not_established(weighing.failure),)
    elif weighing.cleared_by:
        findings = (say.cleared_by(weighing.cleared_by),)
    return Support(Scope.SUPPORT, findings, passage=passage, score=round(weighing.score, 3) or None)

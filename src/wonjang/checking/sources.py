"""A provision or a decision as the Read-Gate takes it: atomic passages, with whatever bars or qualifies them."""

import re
from datetime import date

from msgspec.structs import replace

from wonjang.checking.amendments import pending_amendments
from wonjang.checking.bench import bench_of
from wonjang.checking.found import Found, FoundArticle, FoundDecision
from wonjang.checking.phrasing import act_of, edition_of
from wonjang.corpus.links import statute_url
from wonjang.corpus.provisions import Absent, Deleted, InForce, NotHeld, NotYetInForce, Provision, Repealed
from wonjang.corpus.store import Corpus
from wonjang.corpus.treatment import Strike, describe_all, overruled_warning, strikes
from wonjang.evidence.sources import Passage, Source
from wonjang.grounding.atoms import Section, article_claims, decision_claims, reasoning_claims
from wonjang.law.dates import spell_date
from wonjang.law.decisions import Decision
from wonjang.law.refs import WHOLE, Numbered, Ref, StatuteRef
from wonjang.law.statutes import Law

_ARTICLE_ID = re.compile(r"law:(?P<law>.+):(?P<number>\d{1,5})(?:-(?P<branch>\d{1,3}))?")
_DECISION_PREFIX = "case:"


def source_id(ref: Ref, held_id: str) -> str:
    """From a ref and the id of its law or decision. Names and case numbers are reused, so neither would do alone."""
    if not isinstance(ref, StatuteRef):
        return f"{_DECISION_PREFIX}{held_id}"
    number = ref.article or Numbered(0)
    return f"law:{held_id}:{number.number}{f'-{number.branch}' if number.branch else ''}"


def id_of(found: Found) -> str:
    if isinstance(found, FoundArticle):
        return source_id(found.ref, found.law.id)
    return source_id(found.decision.ref, found.decision.id)


def read_source(corpus: Corpus, source_id: str, as_of: date) -> Source | None:
    """None if the corpus holds nothing under that id."""
    if decision := _decision_at(corpus, source_id):
        return _decision_source(corpus, source_id, decision)
    if place := _article_at(corpus, source_id):
        return _article_source(corpus, source_id, *place, as_of)
    return None


def found_at(corpus: Corpus, source_id: str, as_of: date) -> Found | None:
    """What `read_source` read, unless it is not in force on that day."""
    if decision := _decision_at(corpus, source_id):
        return FoundDecision(decision)
    place = _article_at(corpus, source_id)
    if place and isinstance(provision := corpus.provision(*place, as_of), InForce):
        return FoundArticle(
            StatuteRef(provision.version.name, place[1]), place[0], provision.version, provision.article
        )
    return None


def _decision_at(corpus: Corpus, source_id: str) -> Decision | None:
    is_decision = source_id.startswith(_DECISION_PREFIX)
    return corpus.decision(source_id.removeprefix(_DECISION_PREFIX)) if is_decision else None


def _article_at(corpus: Corpus, source_id: str) -> tuple[Law, Numbered] | None:
    match = _ARTICLE_ID.fullmatch(source_id)
    law = corpus.law(match["law"]) if match else None
    return (law, Numbered(int(match["number"]), int(match["branch"] or 0))) if match and law else None


def _article_source(corpus: Corpus, source_id: str, law: Law, number: Numbered, as_of: date) -> Source | None:
    provision = corpus.provision(law, number, as_of)
    if not isinstance(provision, InForce):
        if not corpus.history(law, number):
            return None
        ref = StatuteRef(law.name, number)
        caveat = _why_not_in_force(provision)
        for down in corpus.graph.strike_downs(law, number)[:1] if isinstance(provision, Deleted) else ():
            caveat += f" {Strike(down, amended_since=True).describe()}"
        return Source(source_id, str(ref), "", "", (), identity=_identity(ref), caveat=caveat)
    article, version = provision.article, provision.version
    ref = StatuteRef(version.name, number if number.number else None)  # a decree without articles is cited whole
    biting = [strike for strike in strikes(corpus, law, article, as_of) if not strike.amended_since]
    passages = tuple(
        Passage(
            claim.text,
            str(replace(ref, pinpoint=claim.pinpoint)),
            caveat=next((strike.describe() for strike in biting if strike.voids(claim.pinpoint, as_of)), None),
        )
        for claim in article_claims(article)
    )
    warnings = (
        provision.doubt_at(WHOLE),
        describe_all(biting),
        "효력을 잃은 부분은 싣지 않았습니다." if any(passage.caveat for passage in passages) else None,
        *(finding.message for finding in pending_amendments(corpus, FoundArticle(ref, law, version, article), as_of)),
        *(omission.reason for omission in article.omissions),
    )
    warning = " ".join(dict.fromkeys(filter(None, warnings)))
    return Source(
        source_id,
        str(ref),
        article.title,
        article.text(),
        passages,
        identity=_identity(ref) | ({"warning": warning} if warning else {}),
        version=edition_of(version),
        url=statute_url(version, number),
        caveat=passages[0].caveat if passages and all(passage.caveat for passage in passages) else None,
    )


def _identity(ref: StatuteRef) -> dict[str, str]:
    number = ref.article or Numbered(0)
    return {"kind": "statute", "law": ref.law, "article": str(number.number), "branch": str(number.branch)}


def _why_not_in_force(provision: Provision) -> str:
    match provision:
        case Deleted(on=day):
            return f"{f'{spell_date(day)} 개정으로' if day else '기준일에 이미'} 삭제된 조문입니다."
        case NotYetInForce(starts=starts):
            return f"기준일에는 아직 시행 전이며, {spell_date(starts)}부터 시행됩니다."
        case Repealed(by=by):
            return f"폐지된 법령입니다({act_of(by)})."
        case NotHeld(reason=reason):
            return reason
        case Absent() | InForce():
            return "기준일에 시행 중인 법령에는 없는 조문입니다."


def _decision_source(corpus: Corpus, source_id: str, decision: Decision) -> Source:
    """A 판시사항 only puts the question, so it stands in only where there is no 판결요지."""
    headnotes = decision_claims(decision)
    claims = [claim for claim in headnotes if claim.section is Section.HOLDING] or headnotes
    text = "\n".join(filter(None, (decision.issues, decision.holdings)))
    caveat, reasons = overruled_warning(corpus, decision), not claims
    if reasons:
        claims, text = reasoning_claims(decision), decision.opinion
    identity = {"kind": "decision", "court": decision.court, "number": str(decision.numbers[0])}
    if decision.decided:
        identity["decided"] = decision.decided.isoformat()
    if decision.numbers[1:]:
        identity["merged"] = ", ".join(map(str, decision.numbers[1:]))
    if reasons and claims:
        identity["warning"] = (
            "판결요지가 없어 이유 본문을 실었습니다. 당사자의 주장이나 원심의 판단을 옮긴 문장일 수 있습니다."
        )
    return Source(
        source_id,
        str(decision.ref),
        decision.title,
        text,
        tuple(
            Passage(claim.text, caveat=claim.minority and f"법원의 판단이 아니라 {claim.minority}입니다.")
            for claim in claims
        ),
        citation=bench_of(corpus, decision).cite(decision),
        identity=identity,
        url=decision.url,
        caveat=caveat or (None if claims else "사건번호와 날짜만 있고 내용은 자료에 없습니다."),
    )

"""What a provision or a decision offers in support of a statement."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache

from wonjang.checking.found import Found, FoundArticle
from wonjang.corpus.provisions import InForce
from wonjang.corpus.store import Corpus
from wonjang.grounding.atoms import AtomicClaim, article_claims, decision_claims, reasoning_claims
from wonjang.grounding.attribution import reports_another
from wonjang.grounding.grounds import Grounds
from wonjang.law.decisions import Decision
from wonjang.law.refs import WHOLE, Numbered, Pinpoint
from wonjang.law.statutes import Article

# An article of the same law, unless a law's name or 같은 법 comes before it.
_REFERENCE = re.compile(
    r"(?P<foreign>(?:[」』]|[법영령칙]) ?)?(?:제(?P<number>\d{1,4})조(?:의(?P<branch>\d{1,2}))?(?: ?제(?P<paragraph>\d\d?)항)?"
    r"|(?<![가-힣])전(?P<back>\d?)조)"
)
_COURT_RESUMES = re.compile(r"^(?:\d{1,2}\. |살피건대|살펴보)|관련 법리|대법원의 판단|참조\)")
# A view that the court recounts in order to leave it.
_GIVEN_UP = re.compile(
    r"(?:유지하여|판시하여|판단하여|보아|취하여|해) 왔|종전 (?:판례|판결|전원합의체)[^.]{0,6}[은는이]|(?:모두|이를|범위에서) 변경(?:하기로 )?한다"
)
_HAS_MINORITY = re.compile(r"(?:반대|별개|보충|소수) ?의견")
_MOST_REFERENCES = 4
_BORROWS = re.compile(r"준용|예에 (?:의|따)|전\d?[조항]의 형|에 정한 형|형과 같|같은 형|형으로 처벌|해당 조문의|별표")


class GroundsReader:
    """Threads may share one."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._article = lru_cache(4096)(self._read_article)
        self._headnotes, self.reasons = lru_cache(4096)(_headnotes), lru_cache(512)(_reasons)
        self.minorities = lru_cache(512)(_minorities)

    def of(self, found: Found, as_of: date) -> Grounds:
        if isinstance(found, FoundArticle):
            return self._article(found.law.id, found.ref.law, found.article, found.ref.pinpoint, as_of)
        headnotes = self._headnotes(found.decision)
        return headnotes if headnotes.cited else self.reasons(found.decision)

    def _read_article(self, law_id: str, name: str, article: Article, place: Pinpoint, as_of: date) -> Grounds:
        claims = article_claims(article)
        cited = tuple(claim for claim in claims if place.contains(claim.pinpoint))
        named = {paragraph for claim in cited for paragraph in claim.refers_to}
        own = " ".join(claim.text for claim in cited)
        leaned_on = (
            *(claim for claim in claims if claim.pinpoint.paragraph in named and claim not in cited),
            *self._referred_to(law_id, article.number, own, as_of),
        )
        return Grounds(
            cited,
            around=tuple(dict.fromkeys((*leaned_on, *(claim for claim in claims if claim not in cited)))),
            leaned_on=leaned_on,
            heading=f"{name} {article.title}",
            whole=not (article.omissions or _BORROWS.search(own)),
            printed=article.text(),
        )

    def _referred_to(self, law_id: str, own: Numbered, text: str, as_of: date) -> Iterator[AtomicClaim]:
        law = self._corpus.law(law_id)
        for number, place in list(dict.fromkeys(_references(text, own)))[:_MOST_REFERENCES] if law else ():
            provision = law and self._corpus.provision(law, number, as_of)
            if isinstance(provision, InForce):
                claims = (claim for claim in article_claims(provision.article) if place.contains(claim.pinpoint))
                yield from (AtomicClaim(claim.parts) for claim in claims)


def joined(each: Sequence[Grounds]) -> Grounds:
    """Sources that stand behind one statement together."""
    return Grounds(
        tuple(claim for grounds in each for claim in grounds.cited),
        around=tuple(claim for grounds in each for claim in grounds.around),
        leaned_on=tuple(claim for grounds in each for claim in grounds.leaned_on),
        heading=" ".join(grounds.heading for grounds in each),
        whole=all(grounds.whole for grounds in each),
        statute=all(grounds.statute for grounds in each),
        printed="\n".join(grounds.printed for grounds in each),
    )


def _references(text: str, own: Numbered) -> Iterator[tuple[Numbered, Pinpoint]]:
    foreign_until = -1
    for match in _REFERENCE.finditer(text):
        if match["foreign"] or match.start() <= foreign_until:
            foreign_until = match.end() + len("제00호부터 ")
        elif match["number"]:
            place = Pinpoint(int(match["paragraph"])) if match["paragraph"] else WHOLE
            yield Numbered(int(match["number"]), int(match["branch"] or 0)), place
        else:
            yield from ((Numbered(own.number - back), WHOLE) for back in range(1, int(match["back"] or 1) + 1))


def _headnotes(decision: Decision) -> Grounds:
    claims = tuple(claim for claim in decision_claims(decision) if not (claim.minority or _GIVEN_UP.search(claim.text)))
    printed = f"{decision.issues}\n{decision.holdings}\n{decision.opinion}"
    return Grounds(claims, heading=decision.title, whole=bool(decision.opinion), statute=False, printed=printed)


def _reasons(decision: Decision) -> Grounds:
    """The court's own sentences: not a dissent's, and not those in which it reports a party or the court below."""
    claims, reporting = [], False
    for claim in reasoning_claims(decision):
        reporting = reports_another(claim.text) or (reporting and not _COURT_RESUMES.search(claim.text))
        if not (claim.minority or reporting or _GIVEN_UP.search(claim.text)):
            claims.append(claim)
    return Grounds(tuple(claims), heading=decision.title, statute=False, printed=decision.opinion)


def _minorities(decision: Decision) -> Grounds:
    printed = f"{decision.holdings}\n{decision.opinion}"
    claims = (*decision_claims(decision), *reasoning_claims(decision)) if _HAS_MINORITY.search(printed) else ()
    return Grounds(
        tuple(claim for claim in claims if claim.minority), heading=decision.title, statute=False, printed=printed
    )

"""The version that a bracket names, and whether its date and act number agree."""

from collections.abc import Sequence
from datetime import date, timedelta

from msgspec import Struct

from wonjang.checking.codes import Code
from wonjang.checking.phrasing import with_particle
from wonjang.checking.report import Finding
from wonjang.citations.forms import Act, StatuteCitation, VersionClaim
from wonjang.corpus.history import chronicle
from wonjang.corpus.store import Corpus
from wonjang.law.dates import spell_date
from wonjang.law.statutes import Law, Version

_CLEAR_KINDS = {"법률", "대통령령"}  # ministries are renamed, so the kinds of their rules are not compared


class KnownAct(Struct, frozen=True):
    law: Law
    acts: tuple[chronicle.Act, ...]
    index: int

    @property
    def act(self) -> chronicle.Act:
        return self.acts[self.index]


class Edition(Struct, frozen=True):
    """`versions` are the held texts that fit the bracket, the best fit first."""

    law: Law | None
    versions: tuple[Version, ...]
    findings: tuple[Finding, ...]


def edition_named(corpus: Corpus, laws: Sequence[Law], claim: VersionClaim) -> Edition:
    """`laws` are all that have borne the cited name."""
    before, said_before = identify_act(corpus, laws, claim.before) if claim.before else (None, ())
    after, said_after = identify_act(corpus, laws, claim.after) if claim.after else (None, ())
    findings = (*said_after, *said_before)
    law, versions = _before(corpus, laws, before) if before else (after.law if after else None, [])
    if after and after.law == law:
        versions += _held(after.law, after.act)
    if not versions and not any(finding.code is Code.ACT_MISMATCH for finding in findings):
        named = claim.before or claim.after
        which = f"{spell_act(named)} {'직전' if claim.before else '당시'}" if named else "그 당시"
        message = f"{which}의 본문이 자료에 없어 확인하지 못했습니다. 다른 판의 본문과는 대조하지 않습니다."
        findings = (*findings, Finding.of(Code.VERSION_NOT_HELD, message))
    return Edition(law, tuple(dict.fromkeys(versions)), findings)


def impossible_bracket(citation: StatuteCitation, today: date) -> Finding | None:
    """What is wrong whichever law it is."""
    claim = citation.version or VersionClaim()
    for act in filter(None, (claim.after, claim.before, citation.addendum_of)):
        if act.impossible_date:
            message = f"괄호의 공포일이 달력에 없는 날짜입니다: {act.impossible_date}"
            return Finding.of(Code.ACT_MISMATCH, message, written=act.impossible_date)
        if act.promulgated and act.promulgated > today:
            message = f"괄호의 공포일이 아직 오지 않은 날짜입니다: {spell_date(act.promulgated)}"
            return Finding.of(Code.ACT_MISMATCH, message, written=spell_act(act))
    made, ended = (act and act.promulgated for act in (claim.after, claim.before))
    if made and ended and made > ended:
        message = f"{spell_date(made)}에 개정된 뒤 {spell_date(ended)}에 개정되기 전의 법은 있을 수 없습니다."
        return Finding.of(Code.ACT_MISMATCH, message)
    return None


def identify_act(corpus: Corpus, laws: Sequence[Law], written: Act) -> tuple[KnownAct | None, tuple[Finding, ...]]:
    """By its number, or by its date where it has none, with what is wrong in the way it is written."""
    number, day = (written.number or "").lstrip("0"), written.promulgated
    known = [
        KnownAct(law, acts, index)
        for law in laws
        for acts in (corpus.acts(law),)
        for index, act in enumerate(acts)
        if act.number == number or day in (act.promulgated, act.starts)
    ]
    numbered = [each for each in known if each.act.number == number]
    dated = [each for each in known if each.act.promulgated == day]
    if not number:
        # Two acts of one day cannot be told apart by it.
        return dated[0] if len({each.act.number for each in dated}) == 1 else None, ()
    if exact := [each for each in numbered if day in (None, each.act.promulgated)]:
        best = max(exact, key=lambda each: each.index > 0)
        if _kind_differs(written, best.law):
            return best, (_mismatch(written, best, "법령의 종류가"),)
        return best, _action(written, best)
    if _kind_differs(written, laws[-1]):
        return None, ()  # the bracket is of another instrument, such as the Act of this decree
    if numbered and day == numbered[0].act.starts:
        message = f"괄호에 적은 날짜는 시행일입니다. 공포일은 {spell_date(numbered[0].act.promulgated)}입니다."
        return numbered[0], (Finding.of(Code.FIELD_UNCONFIRMED, message),)
    if numbered:
        return numbered[0], (_mismatch(written, numbered[0], "공포일이"),)
    if dated:
        only = dated[0] if len(dated) == 1 else None
        return only, (_mismatch(written, dated[0], "공포번호가"),)
    if day and _all_acts_known(corpus, laws, day):
        message = f"이 법령에는 {spell_act(written)}에 의한 제정이나 개정이 없습니다."
        return None, (Finding.of(Code.ACT_MISMATCH, message, written=spell_act(written)),)
    return None, ()


def spell_act(act: Act) -> str:
    words = (act.promulgated and spell_date(act.promulgated), act.kind, act.number and f"제{act.number}호")
    return " ".join(word for word in words if word)


def _all_acts_known(corpus: Corpus, laws: Sequence[Law], day: date) -> bool:
    """Each version prints the 부칙 of the acts before it, back to the last time the law was rewritten."""
    for law in laws:
        following = next((each for each in law.versions if each.promulgated > day and not each.repeals), None)
        addenda = corpus.addenda(following) if following else ()
        if addenda and addenda[0].promulgated and addenda[0].promulgated < day:
            return True
    return False


def _action(written: Act, known: KnownAct) -> tuple[Finding, ...]:
    """The source does not say what kind of act each was, so a doubt is as far as this can go."""
    versions, day = known.law.versions, known.act.promulgated
    lived_before = any(each.promulgated < day for each in versions)
    lived_on = lived_before and not versions[-1].repeals and versions[-1].promulgated >= day
    if (written.action == "제정" and lived_before) or (written.action == "폐지" and lived_on):
        message = f"{spell_act(written)}는 연혁으로 보아 {with_particle(written.action, '이/가')} 아니라 개정입니다. 괄호를 확인하십시오."
        return (Finding.of(Code.FIELD_UNCONFIRMED, message, written=written.action),)
    return ()


def _kind_differs(written: Act, law: Law) -> bool:
    kinds = {version.kind for version in law.versions}
    return written.kind in _CLEAR_KINDS and written.kind not in kinds and not kinds.isdisjoint(_CLEAR_KINDS)


def _mismatch(written: Act, known: KnownAct, field: str) -> Finding:
    kind = known.law.kind if _kind_differs(written, known.law) else written.kind
    right = spell_act(Act(known.act.promulgated, kind, known.act.number))
    message = f"괄호의 {field} 다릅니다. {spell_act(written)}라고 적었으나 연혁에는 {right}로 되어 있습니다."
    return Finding.of(Code.ACT_MISMATCH, message, written=spell_act(written), source_says=right)


def _before(corpus: Corpus, laws: Sequence[Law], known: KnownAct) -> tuple[Law, list[Version]]:
    """The text promulgated last before the act. The one then in force can differ, and courts mean either."""
    law, act = known.law, known.act
    if known.index == 0:
        return _predecessor(corpus, laws, known)
    versions = _held(law, known.acts[known.index - 1])
    for day in (act.promulgated, act.starts) if versions else ():
        in_force = corpus.version_on(law, day - timedelta(days=1))
        if isinstance(in_force, Version) and in_force.promulgated < act.promulgated and not in_force.repeals:
            versions.append(in_force)
    return law, versions


def _predecessor(corpus: Corpus, laws: Sequence[Law], known: KnownAct) -> tuple[Law, list[Version]]:
    """A law that this act replaced under the same name, if its repeal shows which text was its last."""
    for law in laws:
        acts = corpus.acts(law)
        if law.versions[-1].repeals and acts[-1].promulgated == known.act.promulgated and len(acts) > 1:
            return law, _held(law, acts[-2])
    return known.law, []


def _held(law: Law, act: chronicle.Act) -> list[Version]:
    return [version for version in law.versions if version.serial == act.serial and not version.repeals]

"""Findings on which law a citation means."""

from collections.abc import Sequence
from difflib import get_close_matches
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from wonjang.checking.codes import Code, Level
from wonjang.checking.phrasing import with_particle
from wonjang.checking.report import Finding
from wonjang.citations.forms import Origin, StatuteCitation
from wonjang.citations.names import SUBORDINATE_SUFFIXES, name_key
from wonjang.corpus.store import Corpus
from wonjang.law.refs import StatuteRef
from wonjang.law.statutes import Version

NEAR_NAME = 0.8
SHORTEST_NAME = 4
LEAST_AS_OLD, YEARS_UNUSED = 2, 2

# Weak, so that a server does not keep every corpus that an import has replaced.
_STEMS: WeakKeyDictionary[Corpus, dict[str, dict[str, list[str]]]] = WeakKeyDictionary()
_ORIGINS = {
    Origin.FOREIGN: "외국 법령",
    Origin.TREATY: "조약",
    Origin.ORDINANCE: "자치법규",
    Origin.ADMINISTRATIVE_RULE: "행정규칙(고시ㆍ훈령ㆍ예규)",
    Origin.BILL: "법률안",
}


def outside_corpus(origin: Origin) -> Finding:
    return Finding.of(
        Code.OUTSIDE_CORPUS, f"{with_particle(_ORIGINS[origin], '은/는')} 자료에 없어 확인하지 못했습니다."
    )


def unidentified(corpus: Corpus, citation: StatuteCitation) -> Finding:
    written = " ".join(citation.written_law.split())
    if not written:
        return Finding.of(Code.LAW_UNIDENTIFIED, "어느 법령의 조문인지 알 수 없습니다. 법령 이름을 적으십시오.")
    near = _nearest_name(corpus, name_key(written)) if len(written) >= SHORTEST_NAME else None
    suggestion = str(StatuteRef(near, citation.article, citation.pinpoint, citation.part)) if near else None
    message = f"{with_particle(f'‘{written}’', '이/가')} 어느 법령인지 자료에서 찾지 못했습니다. 없는 법령이거나, 자료에 없는 법령 또는 약칭일 수 있습니다."
    return Finding.of(Code.LAW_UNIDENTIFIED, message, written=written, suggestion=suggestion)


def not_held(corpus: Corpus, name: str) -> Finding:
    """Most long-repealed laws are missing, and only the way that courts cite them tells."""
    last, as_old = corpus.graph.uses_of_name(name)
    why = "폐지되었거나 아직 가져오지 않은 법령일 수 있습니다."
    if as_old >= LEAST_AS_OLD and last and last.year < corpus.date.year - YEARS_UNUSED:
        why = f"판례가 현행법으로 인용한 것은 {last.year}년이 마지막이고 {as_old}건은 구법으로 인용하므로, 폐지되었거나 이름이 바뀐 것으로 보입니다."
    return Finding.of(Code.LAW_NOT_HELD, f"{name}의 본문이 자료에 없어 확인하지 못했습니다. {why}")


def renamed(ref: StatuteRef, now: Version) -> Finding:
    message = f"{with_particle(ref.law, '은/는')} 옛 이름입니다. 기준일의 이름은 {now.name}입니다."
    suggestion = str(replace(ref, law=now.name))
    return Finding.of(Code.LAW_RENAMED, message, written=ref.law, source_says=now.name, suggestion=suggestion)


def as_guess(citation: StatuteCitation, findings: Sequence[Finding], *, confirmed: bool) -> tuple[Finding, ...]:
    """A guessed law leads to no fault, and is verified only if the title or the statement bears the guess out."""
    law = citation.law
    if citation.unexplained:
        written = f"{citation.unexplained} {citation.written_law}"
        doubt = f"‘{written}’ 전체가 법령 이름이라면 그런 법령은 자료에 없습니다. {law}의 조문으로 보고 대조했습니다."
    else:
        doubt = f"법령 이름이 적혀 있지 않아 문맥에 따라 {law}의 조문으로 보았습니다."
    faults = [finding for finding in findings if finding.level is Level.FAULT]
    if faults:
        message = f"{doubt} 그렇다면 다음이 맞지 않습니다. {' '.join(fault.message for fault in faults)}"
        verdict = Finding.of(Code.LAW_GUESSED, message, suggestion=faults[0].suggestion)
    else:
        verdict = Finding.of(
            Code.LAW_INFERRED if confirmed and not citation.unexplained else Code.LAW_UNCONFIRMED, doubt
        )
    return (verdict, *(finding for finding in findings if finding.level is not Level.FAULT))


def _nearest_name(corpus: Corpus, key: str) -> str | None:
    """An Act is never offered for its own invented decree: that the two are spelt alike shows nothing."""
    suffix = next((each for each in SUBORDINATE_SUFFIXES if key.endswith(each)), "")
    stem, known = key.removesuffix(suffix), _STEMS.setdefault(corpus, {})
    stems = known[suffix] = known.get(suffix) or _stems(corpus, suffix)
    pairs = {stem[at : at + 2] for at in range(len(stem) - 1)}
    shared: dict[str, int] = {}
    for pair in pairs:
        for other in stems.get(pair, ()):
            shared[other] = shared.get(other, 0) + 1
    nearest = sorted(shared, key=lambda other: -shared[other] / (len(other) + len(stem)))[:10]
    close = get_close_matches(stem, nearest, 1, NEAR_NAME)
    return corpus.names.find(close[0] + suffix) if close else None


def _stems(corpus: Corpus, suffix: str) -> dict[str, list[str]]:
    """The held names with that ending, without it, under each pair of syllables in them."""
    stems: dict[str, list[str]] = {}
    for name in corpus.official_names():
        if name.endswith(suffix) if suffix else not name.endswith(SUBORDINATE_SUFFIXES):
            stem = name_key(name).removesuffix(suffix)
            for at in range(len(stem) - 1):
                stems.setdefault(stem[at : at + 2], []).append(stem)
    return stems

"""Whether a predicate affirms, denies, obliges or permits."""

import re
from enum import StrEnum, auto
from functools import lru_cache


class Stance(StrEnum):
    IS = auto()
    MUST = auto()
    MAY = auto()
    NOT = auto()  # is not, cannot or must not
    NEED_NOT = auto()

    @property
    def denies(self) -> bool:
        return self in (Stance.NOT, Stance.NEED_NOT)


# These look like a negation or a modal, and are turns of phrase.
_IDIOM = re.compile(
    r"뿐만? ?아니라|틀림없|다름없|수밖에 없|[계관]없이|상관없|예외 없이"
    r"|[를을] 벗어날 수 없|[될질] 수[도는]? 있|잘못|불과|(?:보아|봐|판단하여|판단해|해석하여|해석해|다고 하여)야|(?:볼|고 할) 수 있"
)
_NEGATOR = re.compile(
    r"않|없|못[하한할합함해했 ]|아니(?!면)|아[닌닙닐님]|(?<![가-힣])안 ?[되된됩됨돼 ]"
    r"|금지(?:[하한합되된됩]|$)|제외|배제[하한합되된됩]|면제|면[하한합할했]|무효(?:[이인입라임였가]|로 |$)|부적법|(?:효력|권리|성질)[을를] (?:잃|상실)|불가"
    r"|빠[지진집]|(?<![가-힣])(?:뺀|뺍|빼[고야며])|(?:에서|[을를]) 벗어[나난납]|어렵|어려[우울워]|부족[하한합]|모자[라랍]|밖에 [두있]|건너[뛸뛰]"
    r"|부정(?:[되된됩]|하[였고]|한 사례|했)|조각[되된됩]|예외[이입로]|생략|파기"
)
_OBLIGES = re.compile(r"야만? ?(?:[하한할합함했]|[되된됩])|의무|필요(?!한)|[을를] 요[하한합]")
_PERMITS = re.compile(r"수[가도는]? ?있|도 ?(?:[되된됩]|무방|좋)|가능|허용|선택|재량|자유")
_EXCUSES = re.compile(
    r"(?:않아|아니하여|없어)도|(?:않을|아니할|생략할) 수[도는]? 있|(?:필요|의무|요하|야 하)[^다]*(?:없|않|아[니닙닌])"
)


@lru_cache(50_000)
def stance_of(predicate: str) -> Stance:
    """`predicate` is the ending of a word with the auxiliaries after it, as in "하여서는 아니 된다"."""
    predicate = _IDIOM.sub("", predicate)
    if len(_NEGATOR.findall(predicate)) % 2:
        return Stance.NEED_NOT if _EXCUSES.search(predicate) else Stance.NOT
    if _OBLIGES.search(predicate):
        return Stance.MUST
    return Stance.MAY if _PERMITS.search(predicate) else Stance.IS


def opposed(said: Stance, source: Stance) -> bool:
    """Being free to act is no denial of being free not to."""
    return said.denies != source.denies and {said, source} != {Stance.MAY, Stance.NEED_NOT}


def shifted(said: Stance, source: Stance) -> bool:
    """A duty written as a choice, or a choice as a duty."""
    return {said, source} == {Stance.MUST, Stance.MAY}

"""Names of laws that decisions teach: those of laws that are not held, and recurring short names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from wonjang.citations.names import LawNames, name_key
from wonjang.law.decisions import Decision

LEAST_MENTIONS = 2  # decisions that must name a law before the name counts; one could be a misprint
LEAST_DEFINITIONS = 3
LEAST_AGREEMENT = 0.9

_NAME = r"[가-힣\d][가-힣\dㆍ· ]{1,70}?(?:법|법률|령|규칙|규정)"
# 참조조문 is a bare list, so the words between a separator and an article are a name and nothing else.
_LISTED_NAME = re.compile(rf"(?:^|[,/\]\n]|[가-하]\.) *(?:구 )?({_NAME}) ?(?=제\d+조|\(\d{{4}}\.)")
# In running text, only 구 and a version bracket mark both ends of a name.
_OLD_NAME = re.compile(rf"구 (?<![가-힣]구 )[「‘]?({_NAME})[」’]? ?\(\d{{4}}\.")
_NOT_A_NAME = re.compile(
    r"(?:같은|동법|동령|동 |동시행|위 |이 |현행|개정|의용|구 |및 |내지)|.*(?:제\d+[조항호]| 구 |부칙)|법? ?시행(?:령|규칙)$"
)
# Each decision gives these to another law, or to another version of one. They come without spaces.
_GENERIC_SHORT_NAME = re.compile(
    r"구|신법|개정|현행|종전|이사건|\d+년|(?:특례|특별|특별조치|특조|조치|보호|기본|관리|촉진|지원|보상|시행)?(?:법|법률|령|규칙|규정)(?:시행|$)"
)
_SHORT_NAME = re.compile(r"[가-힣\dㆍ·]{2,30}(?:법|법률|령|규칙)")


def named_laws(decision: Decision) -> set[str]:
    """Every name that the decision sets apart clearly enough to be learnt."""
    listed = re.sub(r"[ \t]+", " ", f"{decision.cited_provisions}\n{decision.reviewed_provisions}")
    names = {*_LISTED_NAME.findall(listed), *_OLD_NAME.findall(decision.opinion)}
    return {name.replace("·", "ㆍ") for name in names if not _NOT_A_NAME.match(name)}


def recurring_names(mentions: Iterable[tuple[str, int]], known: LawNames) -> list[str]:
    """From (name, number of decisions), the commonest first: each new name, spaced as most decisions space it."""
    spellings: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for name, count in mentions:
        counts[spellings.setdefault(name_key(name), name)] += count
    recurring = (name for name, count in counts.items() if count >= LEAST_MENTIONS)
    return [name for name in recurring if not _wraps_another(name, known, spellings)]


def _wraps_another(name: str, known: LawNames, mentioned: Mapping[str, str]) -> bool:
    """독일 민법 and 구형법 are no new laws, and learning them would hide the law that they end with."""
    words, key = name.split(), name_key(name)
    if key.startswith("구") and (known.find(key[1:]) or key[1:] in mentioned):
        return True
    return any(known.find(name_key("".join(words[first:]))) for first in range(len(words)))


def is_short_name(alias: str) -> bool:
    return bool(_SHORT_NAME.fullmatch(alias)) and not _GENERIC_SHORT_NAME.match(alias)


def agreed_short_names(definitions: Iterable[tuple[str, str, int]], held: LawNames) -> Mapping[str, str]:
    """From (short name, law, number of decisions): those that courts use often, and for one law."""
    meanings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for alias, law, count in definitions:
        meanings[alias][law] += count
    agreed = {}
    for alias, laws in meanings.items():
        law, count = laws.most_common(1)[0]
        if count >= max(LEAST_DEFINITIONS, LEAST_AGREEMENT * laws.total()) and not held.resolve(alias):
            agreed[alias] = law
    return agreed

"""Whether the title that a citation gives an article is that article's."""

import re
from collections.abc import Iterable
from functools import lru_cache

from wonjang.checking.codes import Code
from wonjang.checking.found import FoundArticle
from wonjang.checking.report import Finding
from wonjang.corpus.store import Corpus
from wonjang.grounding.quantities import read_quantities
from wonjang.law.refs import StatuteRef
from wonjang.law.statutes import Article

# The share of a label's syllables that the article must hold for the label to be a fair description,
# and the share that it must hold when the label is also another article's title.
DESCRIBES, DESCRIBES_FULLY = 0.6, 0.9
NEAR_TITLE = 0.75
COMMON_IN_TITLES = 3  # a term in this many titles is no one article's name
# Courts call an article by a label when this many of the headnotes on it, and this share of them, use the label.
LEAST_USES, LEAST_USE = 2, 0.03
MOST_HEADNOTES = 150

_WORD = re.compile(r"[^\Wㆍ]+")
_PARTICLE = re.compile(r"(?<=..)(?:으로|에서|[의에과와을를로죄등])$")
_CHARGE = re.compile(r"의\s?점|선택|포괄")
# Words that would fit the label of any article.
_EMPTY_WORDS = frozenset(
    ["관한", "대한", "인한", "따른", "의한", "관련", "규정", "조항", "조문", "근거", "원칙", "일반", "및", "등", "점"]
)


def check_title(corpus: Corpus, found: FoundArticle, written: str) -> Finding | None:
    """None if it is the title."""
    article = found.article
    if not article.title:
        return check_label(corpus, found, written)
    if is_title_of(article, written):
        return None
    code, other = _judged(corpus, found, written)
    said = f"조문 제목은 ‘{article.title}’입니다"
    message = {
        Code.TITLE_LOOSE: f"{said}. 괄호의 말은 설명으로 보았습니다.",
        Code.TITLE_DIFFERS: f"적은 제목은 ‘{written}’이고, {said}. 같은 조문을 뜻하는지 확인하십시오.",
        Code.TITLE_MISMATCH: f"제목이 다릅니다. 적은 제목은 ‘{written}’이고, {said}.",
    }[code]
    suggestion = str(StatuteRef(found.ref.law, other.number)) if other else None
    return Finding.of(code, message, written=written, source_says=article.title, suggestion=suggestion)


def check_label(corpus: Corpus, found: FoundArticle, written: str) -> Finding | None:
    """For a bracket that claims no title, as on the Constitution. It cannot be wrong, but it can fit another article."""
    article, key = found.article, _key(written.removesuffix("의 점"))
    if figure := _foreign_figure(found, written):
        message = f"괄호에 적은 수치(‘{figure}’)가 원문에 없습니다. 원문과 견주어 보십시오."
        return Finding.of(Code.WORDING_DIFFERS, message, written=figure)
    if not key or _share(written, f"{article.title} {article.text()}") >= DESCRIBES_FULLY:
        return None
    others = [each for each in corpus.articles(found.version) if each.number != article.number]
    fitting = [each for each in others if (key in _names(each.title) if each.title else key in _key(each.text()))]
    # The charge that a general provision applies to is another article's title, and rightly so.
    if len(fitting) != 1 or (written.endswith("의 점") and _courts_say(corpus, found, key)):
        return None
    suggestion = str(StatuteRef(found.ref.law, fitting[0].number))
    message = f"괄호의 말(‘{written}’)은 이 조문이 아니라 {suggestion}에 나옵니다. 조문 번호를 확인하십시오."
    return Finding.of(Code.TITLE_DIFFERS, message, written=written, suggestion=suggestion)


def is_topic_of(article: Article, topic: str) -> bool:
    """Whether the title has all of it, as 채권의 소멸시효 has 소멸시효."""
    return bool(_words(topic)) and _share(topic, article.title) == 1


def is_title_of(article: Article, written: str) -> bool:
    return bool(article.title) and _key(written) == _key(article.title)


def titled(articles: Iterable[Article], written: str) -> Article | None:
    """The article that bears this title, alone or beside another, or the one whose title is very like it."""
    key, living = _key(written), [each for each in articles if each.title and not each.deleted]
    holding = [each for each in living if key in _key(each.title)]
    if named := [each for each in holding if key in _names(each.title)]:
        return max(named, key=lambda each: _likeness(written, each.title))
    near = [each for each in living if _likeness(written, each.title) >= NEAR_TITLE <= _share(written, each.title)]
    return near[0] if len(near) == 1 and len(holding) < COMMON_IN_TITLES else None


def _foreign_figure(found: FoundArticle, label: str) -> str | None:
    """제26조(60일 전 예고) says what the article provides. In a charge, a figure only tells one count from another."""
    if not (figures := read_quantities(label)) or _CHARGE.search(label):
        return None
    own = {each.amount for each in read_quantities(f"{found.article.title} {found.article.text(found.ref.pinpoint)}")}
    return next((each.written for each in figures if each.amount not in own), None)


def _judged(corpus: Corpus, found: FoundArticle, written: str) -> tuple[Code, Article | None]:
    """With the article that the title fits better, if there is one."""
    article, key, articles = found.article, _key(written), corpus.articles(found.version)
    other, text = titled(articles, written), f"{article.title} {article.text()}"
    share, in_titles = _share(written, text), sum(key in _key(each.title) for each in articles)
    if other and is_title_of(other, written):
        fits_too = key in _key(article.title) or (share >= DESCRIBES_FULLY and in_titles >= COMMON_IN_TITLES)
        return Code.TITLE_DIFFERS if fits_too else Code.TITLE_MISMATCH, other
    if key in _key(article.title) or (other and other.number == article.number):
        return Code.TITLE_LOOSE, None
    is_a_name = other is not None and key in _names(other.title)
    if share >= DESCRIBES_FULLY and in_titles >= (COMMON_IN_TITLES if is_a_name else 1):
        return Code.TITLE_LOOSE, None
    if not (other or in_titles) and _describes(written, f"{text} {corpus.heading(found.version, article.number)}"):
        return Code.TITLE_LOOSE, None
    former = (each.article for each in corpus.history(found.law, article.number) if each.article)
    # A term that titles many other articles is theirs, unless this article applies them.
    is_doctrine = (in_titles < COMMON_IN_TITLES or "준용" in article.title) and _courts_say(corpus, found, key)
    doubtful = share >= DESCRIBES_FULLY if other else share > 0
    if doubtful or is_doctrine or any(is_title_of(each, written) for each in former):
        return Code.TITLE_DIFFERS, other
    return Code.TITLE_MISMATCH, other


def _describes(label: str, text: str) -> bool:
    """A long word that is wholly missing names another subject, however well the rest fits."""
    return _share(label, text) >= DESCRIBES and all(_share(word, text) for word in _words(label) if len(word) > 2)


def _courts_say(corpus: Corpus, found: FoundArticle, key: str) -> bool:
    """Lawyers know many an article by the name of its doctrine, which its own words may never use."""
    citing = sorted(corpus.graph.cited_by(found.ref.authority))
    sample = filter(None, map(corpus.decision, citing[:: 1 + len(citing) // MOST_HEADNOTES]))
    uses = [key in f"{each.issues}{each.holdings}".replace(" ", "") for each in sample if each.issues]
    return sum(uses) >= max(LEAST_USES, LEAST_USE * len(uses))


@lru_cache(8192)
def _key(title: str) -> str:
    return "".join(_WORD.findall(title)).removesuffix("등").removesuffix("죄")


def _names(title: str) -> list[str]:
    """폭행, 존속폭행 is two names as well as one."""
    return [_key(name) for name in (title, *title.split(","))]


@lru_cache(8192)
def _words(title: str) -> tuple[str, ...]:
    return tuple(_PARTICLE.sub("", word) for word in _WORD.findall(title) if word not in _EMPTY_WORDS)


@lru_cache(8192)
def _pairs(title: str) -> frozenset[str]:
    return frozenset(word[at : at + 2] for word in _words(title) for at in range(max(1, len(word) - 1)))


def _likeness(one: str, other: str) -> float:
    first, second = _pairs(one), _pairs(other)
    return 2 * len(first & second) / (len(first) + len(second) or 1)


def _share(label: str, text: str) -> float:
    """Of the label's syllables, those that stand in the text beside the same neighbour."""
    letters = "".join(text.split())
    held = [
        any(word[first : first + 2] in letters for first in (at - 1, at) if 0 <= first < max(1, len(word) - 1))
        for word in _words(label)
        for at in range(len(word))
    ]
    return sum(held) / len(held) if held else 1.0

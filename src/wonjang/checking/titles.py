"""Whether the title that a citation gives an article is that article's."""

import re
from collections.abc import Iterable
from functools import lru_cache

from wonjang.checking.codes import Code
from wonjang.checking.found import FoundArticle
from wonjang.checking.report import Finding
from wonjang.corpus.store import Corpus
from wonjang.law.refs import Numbered, StatuteRef
from wonjang.law.statutes import Article

DESCRIBES = 0.5  # the share of a label's wording that the article must hold for the label to be a fair description
NEAR_TITLE = 0.75

_WORD = re.compile(r"[^\Wㆍ]+")
_PARTICLE = re.compile(r"(?<=..)(?:으로|에서|[의에과와을를로죄등])$")
# Words that would fit the label of any article.
_EMPTY_WORDS = frozenset(
    ["관한", "대한", "인한", "따른", "의한", "관련", "규정", "조항", "조문", "근거", "원칙", "일반", "및", "등"]
)


def check_title(corpus: Corpus, found: FoundArticle, written: str) -> Finding | None:
    """None if it is the title. The Constitution's articles have none, so no label of theirs can be wrong."""
    article, key = found.article, _key(written)
    if not article.title or is_title_of(article, written):
        return None
    said = f"조문 제목은 '{article.title}'입니다"
    former = (each.article for each in corpus.history(found.law, article.number) if each.article)
    loose = key in _key(article.title) or any(is_title_of(each, written) for each in former)
    other = None if loose else titled(corpus.articles(found.version), written, besides=article)
    share = _share(written, f"{article.title} {corpus.heading(found.version, article.number)} {article.text()}")
    if loose or (other is None and share >= DESCRIBES):
        code, message = Code.TITLE_LOOSE, f"{said}. 괄호의 말은 설명으로 보았습니다."
    elif other is None and share > 0:
        code, message = (
            Code.TITLE_DIFFERS,
            f"제목을 '{written}'(으)로 적었으나 {said}. 같은 조문을 뜻하는지 확인하십시오.",
        )
    else:
        code, message = Code.TITLE_MISMATCH, f"제목이 다릅니다. 적은 제목은 '{written}'이고, {said}."
    suggestion = str(StatuteRef(found.ref.law, other)) if other else None
    return Finding.of(code, message, written=written, source_says=article.title, suggestion=suggestion)


def is_title_of(article: Article, written: str) -> bool:
    return bool(article.title) and _key(written) == _key(article.title)


def titled(articles: Iterable[Article], written: str, besides: Article | None = None) -> Numbered | None:
    """The article that bears this title, or one so like it that it fits far better than `besides` does."""
    wanted, key = _pairs(written), _key(written)
    own = _likeness(wanted, besides.title) if besides else 0.0
    best, number = 0.0, None
    for article in articles:
        if article.title and article is not besides and not article.deleted:
            likeness = 2.0 if _key(article.title) == key else _likeness(wanted, article.title)
            if likeness > best:
                best, number = likeness, article.number
    return number if best > 1 or (best >= NEAR_TITLE and own < best / 2) else None


@lru_cache(8192)
def _key(title: str) -> str:
    return "".join(_WORD.findall(title)).removesuffix("등").removesuffix("죄")


@lru_cache(8192)
def _pairs(title: str) -> frozenset[str]:
    words = [_PARTICLE.sub("", word) for word in _WORD.findall(title) if word not in _EMPTY_WORDS]
    return frozenset(word[at : at + 2] for word in words for at in range(max(1, len(word) - 1)))


def _likeness(wanted: frozenset[str], title: str) -> float:
    pairs = _pairs(title)
    return 2 * len(wanted & pairs) / (len(wanted) + len(pairs) or 1)


def _share(label: str, text: str) -> float:
    pairs, letters = _pairs(label), "".join(text.split())
    return sum(pair in letters for pair in pairs) / len(pairs) if pairs else 1.0

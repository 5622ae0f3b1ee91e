"""Looks up a 법령해석례, which is held only once it has been fetched or its reply imported."""

from wonjang.checking.codes import Code
from wonjang.checking.lookup import Lookup
from wonjang.checking.phrasing import clipped
from wonjang.checking.report import Finding, SourceText
from wonjang.corpus.store import Corpus
from wonjang.law.dates import spell_date


def look_up_interpretation(corpus: Corpus, number: str) -> Lookup | None:
    held = corpus.interpretation(number)
    if held is None:
        return None
    answered = f" {spell_date(held.answered)} 회신" if held.answered else ""
    name = f"법제처{answered} {held.number} 해석례"
    finding = Finding.of(
        Code.TEXT_NOT_COMPARED, f"{name}가 있습니다. 날짜와 내용은 대조하지 않았으니 회답과 견주어 보십시오."
    )
    return Lookup(None, (finding,), source=SourceText(name, held.title, clipped(held.answer), held.url))

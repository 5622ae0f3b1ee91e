"""Personal identifiers are swapped for placeholders on the way to a remote model, and back on the way home."""

import re
import unicodedata
from collections.abc import Iterable

# Word processors turn a typed hyphen into any of these.
_DASH = "[-‐‑‒–—―−－]"
_GAP = rf"(?: ?{_DASH} ?|[. ])"
_IDENTIFIERS = {
    # The length bounds are those of the standard, and keep the search linear.
    "이메일": r"[A-Za-z0-9._%+-]{1,64}[@＠][A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63})+",
    # Birth date, then seven places of which the last six are often starred out. Foreigners' numbers look the same.
    "주민번호": rf"(?<!\d)\d{{6}}(?:{_GAP}\d[\d*xX●○]{{6}}|\d{{7}}(?! ?원))(?!\d)",
    # A leading 0 or +82, an area or carrier code, and two groups.
    "전화번호": rf"(?<![\d,])(?:\+82{_GAP}?|\(?[0０])\d{{1,3}}\)?{_GAP}?\d{{3,4}}{_GAP}?\d{{4}}(?!\d)",
    # Ten to nineteen digits, in groups or not: accounts, cards, licences. A date has only eight, and an amount ends in 원.
    "계좌번호": rf"(?<![\d,])(?!\d{{4}}-\d\d-\d\d\b(?!{_DASH}))\d(?:(?: ?{_DASH} ?| )?\d){{9,18}}(?!\d| ?원(?![가-힣]{{2}}))",
}
_IDENTIFIER = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _IDENTIFIERS.items()))
_NAME = "이름"
_ROLES = "성 *명|이 *름|원 *고|피 *고|피고인|임대인|임차인|매도인|매수인|채권자|채무자|고소인|신청인|의뢰인|예금주|대표자|근로자"
# As a contract or a complaint introduces someone: "임차인: 홍길동".
_INTRODUCED = re.compile(rf"(?:{_ROLES}) *[:：] *(?:주식회사 *|\(주\) *)?([가-힣]{{2,10}})")
# As people name someone in passing: "홍길동 씨", and "홍길동(900101-…)".
_NAMED = re.compile(rf"(?<![가-힣])[가-힣]{{3}}(?= ?씨| ?\( ?\d{{6}} ?{_DASH})")
_PARTY_WORD = re.compile(_ROLES)
_PLACEHOLDER = re.compile(rf"\[(?:{'|'.join([*_IDENTIFIERS, _NAME])})\d+\]")
_SHORTEST_NAME = 2  # 갑 and 을 name nobody, and masking one syllable would shred the text


def introduced_names(text: str) -> tuple[str, ...]:
    text = unicodedata.normalize("NFC", text)
    # A role is no name, and masking it would take it out of the law's own text too.
    names = (name for name in (*_INTRODUCED.findall(text), *_NAMED.findall(text)) if not _PARTY_WORD.fullmatch(name))
    return tuple(dict.fromkeys(names))


def without_identifiers(text: str) -> str:
    return _IDENTIFIER.sub(" ", text)


class Mask:
    """One per run: the same value always gets the same placeholder, so a model can still tell who is who."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        letters = {"".join(unicodedata.normalize("NFC", name).split()) for name in names}
        # Forms space a name out (홍 길 동). The longest goes first, so that 김가나 is not taken for 김가.
        spaced = [
            r"\s{0,3}".join(map(re.escape, name))
            for name in sorted(letters, key=lambda name: (-len(name), name))
            if len(name) >= _SHORTEST_NAME
        ]
        self._names = re.compile("|".join([_PLACEHOLDER.pattern, *spaced]), re.IGNORECASE) if spaced else None
        self._placeholders: dict[str, str] = {}
        self._values: dict[str, str] = {}

    def hide(self, text: str) -> str:
        text = unicodedata.normalize("NFC", text)
        text = _IDENTIFIER.sub(lambda found: self._placeholder(found[0], str(found.lastgroup)), text)
        return self._names.sub(lambda found: self._placeholder(found[0], _NAME), text) if self._names else text

    def restore(self, text: str) -> str:
        return _PLACEHOLDER.sub(lambda found: self._values.get(found[0], found[0]), text)

    def _placeholder(self, value: str, kind: str) -> str:
        if _PLACEHOLDER.fullmatch(value):
            return value
        if value not in self._placeholders:
            placeholder = f"[{kind}{len(self._values) + 1}]"
            self._placeholders[value] = placeholder
            self._values[placeholder] = value
        return self._placeholders[value]

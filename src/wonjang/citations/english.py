"""Korean law as English texts cite it: Article 750 of the Civil Act, Supreme Court Decision 2013Da61381."""

import re

from wonjang.citations.cases import case_number, implied_court
from wonjang.citations.forms import Basis, DecisionCitation, Origin, StatuteCitation, WrittenDate
from wonjang.citations.names import LawNames, name_key
from wonjang.citations.short_names import ENGLISH_NAMES
from wonjang.law.refs import CONSTITUTIONAL_COURT, SUPREME_COURT, Numbered, Pinpoint

_CODES = {
    **dict(
        zip(
            ["da", "daka", "do", "du", "nu", "meu", "hu", "ma", "mo", "seu", "na", "no"],
            ["다", "다카", "도", "두", "누", "므", "후", "마", "모", "스", "나", "노"],
            strict=True,
        )
    ),

        "hunga": "헌가",
        "hunka": "헌가",
        "hunna": "헌나",
        "hunda": "헌다",
        "hunra": "헌라",
        "hunma": "헌마",
        "hunba": "헌바"
    ,
    "gahap": "가합", "gadan": "가단", "gohap": "고합", "godan": "고단", "guhap": "구합",
}
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_SIGN = re.compile(r"Art(?:icle|\.)|[A-Z](?<=\d[A-Z])[a-z]")
_TITLE = r"(?:[A-Z][a-z]+\s(?:(?:and|of|on|the|for)\s){0,2}){0,9}(?:Act|Code|Constitution|GDPR)(?:\sof\sthe\sRepublic\sof\sKorea)?"
_ARTICLE = r"""Art(?:icle|\.)\s?(?P<article>\d{1,4})(?:-(?P<branch>\d\d?))?(?!\d)(?:\s?\((?P<paragraph>\d\d?)\)(?P<item>\d\d?)?)?
    (?:,?\s(?:of\s|under\s)?(?:the\s)?(?P<title>TITLE))?""".replace("TITLE", _TITLE)
_CASE = rf"""(?:(?P<court>Supreme|Constitutional)\sCourt(?:\sof\sKorea)?,?\s(?P<bench>[Ee]n\s[Bb]anc\s)?(?:(?:Decision|Judgment|Order|Case)\s)?(?:No\.\s?)?)?
    \b(?P<year>\d{{4}}|\d\d)(?P<code>[A-Z][a-z]{{1,5}}(?:-?[A-Z][a-z]{{1,2}})?)(?P<serial>\d{{1,7}})\b
    (?:,?\s\(?(?:[Dd]ecided\s)?(?:on\s)?(?P<month>{"|".join(_MONTHS)})[a-z]*\.?\s(?P<day>\d\d?),\s(?P<decided>\d{{4}}))?"""
_REACH = 110


def read_english(text: str, names: LawNames) -> list[StatuteCitation | DecisionCitation]:
    if not _SIGN.search(text):
        return []
    cases = (_decision(match) for match in re.finditer(_CASE, text, re.VERBOSE))
    articles = (_provision(match, names) for match in re.finditer(_ARTICLE, text, re.VERBOSE))
    return [citation for citation in (*cases, *articles) if citation]


def _decision(match: re.Match[str]) -> DecisionCitation | None:
    code = _CODES.get(match["code"].replace("-", "").lower())
    if not code:
        return None
    number = case_number(match["year"], code, match["serial"])
    stated = {"Supreme": SUPREME_COURT, "Constitutional": CONSTITUTIONAL_COURT}.get(match["court"])
    month = match["month"]
    return DecisionCitation(
        match.span(),
        stated or implied_court(number),
        (number,),
        Basis.STATED if stated else Basis.INHERITED,
        WrittenDate(int(match["decided"]), _MONTHS.index(month) + 1, int(match["day"])) if month else None,
        en_banc=True if match["bench"] else None,
    )


def _provision(match: re.Match[str], names: LawNames) -> StatuteCitation | None:
    """With no title, an article is that of a contract or of whatever else is under discussion."""
    (start, end), title = match.span(), match["title"]
    if not title:
        before = re.compile(rf"(?P<title>{_TITLE}),?\s\(?\Z").search(match.string, max(0, start - _REACH), start)
        if not before:
            return None
        start, title = before.start(), before["title"]
    title = " ".join(title.split())
    known = ENGLISH_NAMES.get(re.sub(r"^(?:(?:the|under|see|per|korean?)\s)+", "", title.lower()))
    paragraph, item = match["paragraph"], match["item"]
    return StatuteCitation(
        span=(start, end),
        law=known and names.find(name_key(known)),
        written_law=title,
        # Many countries have a Civil Code and a Constitution; only Korea's are called Acts.
        basis=Basis.STATED if title.endswith("Act") or "Korea" in title else Basis.GUESSED,
        article=Numbered(int(match["article"]), int(match["branch"] or 0)),
        pinpoint=Pinpoint(int(paragraph) if paragraph else None, Numbered(int(item)) if item else None),
        origin=Origin.FOREIGN if title.endswith("GDPR") else Origin.STATUTE,
    )

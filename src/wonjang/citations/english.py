"""Korean law as English texts cite it: Article 750 of the Civil Act, Supreme Court Decision 2013Da61381."""

import re
from collections.abc import Iterator

from wonjang.citations.cases import case_number, implied_court
from wonjang.citations.forms import Basis, DecisionCitation, Origin, StatuteCitation, VersionClaim, WrittenDate
from wonjang.citations.names import LawNames, name_key
from wonjang.citations.short_names import ENGLISH_NAMES
from wonjang.law.refs import CONSTITUTIONAL_COURT, SUPREME_COURT, Numbered, Pinpoint

_SPELLINGS = """da:다 daka:다카 do:도 du:두 nu:누 meu:므 hu:후 ma:마 mo:모 seu:스 na:나 no:노 gahap:가합 gadan:가단 gohap:고합
godan:고단 guhap:구합 hunga:헌가 hunka:헌가 hunna:헌나 hunda:헌다 hunra:헌라 hunma:헌마 hunba:헌바"""
_CODES = dict(pair.split(":") for pair in _SPELLINGS.split())
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_SIGN = re.compile(r"Art(?:icle|s?\.)|[A-Z](?<=\d[A-Z])[a-z]")

# The rest are compiled on first use, since most texts hold no English.
_TITLE = r"""(?P<title>(?:former\s)?(?:[A-Z][a-z]{1,20}\s(?:(?:and|of|on|the|for)\s){0,2}){0,12}(?:Act|Code|Constitution|GDPR)\b
    (?:(?:'s)?\sEnforcement\s(?:Decree|Rules?)|\s(?:on|of|for)(?:\s(?:(?:and|of|on|the|for)\s){0,2}[A-Z][a-z]{1,20}){1,12})?)"""
_PLACE = r"""(?P<article>\d{1,4})(?:-(?P<branch>\d\d?))?(?!\d)
    (?:(?:\s?\(|,?\s[Pp]ara(?:graph|\.)?\s?\(?)(?P<paragraph>\d\d?)(?:\)(?P<item>\d\d?)?)?)?
    (?:,?\s(?:[Ss]ubparagraph|[Ii]tem)\s(?P<named_item>\d\d?))?"""
_ANY_PLACE = re.sub(r"\?P<\w+>", "?:", _PLACE)
_ARTICLES = rf"""Art(?:icle|\.|icles|s\.)\s?(?P<places>{_ANY_PLACE}(?:(?:,|,?\s(?:and|or|to|through))\s(?:Article\s)?{_ANY_PLACE}){{0,20}})
    (?:,?\s(?:of\s|under\s)?(?:the\s)?{_TITLE})?"""
_CASE = rf"""(?:(?P<court>Supreme|Constitutional)\sCourt(?:\sof\sKorea)?,?\s(?P<bench>[Ee]n\s[Bb]anc\s)?
    (?:(?:Decision|Judgment|Order|Case)\s)?(?:No\.\s?)?)?
    \b(?P<year>\d{{4}}|\d\d)(?P<code>[A-Z][a-z]{{1,5}}(?:-?[A-Z][a-z]{{1,2}})?)(?P<serial>\d{{1,7}})\b
    (?:,?\s\(?(?:[Dd]ecided\s)?(?:on\s)?(?P<month>{"|".join(_MONTHS)})[a-z]*\.?\s(?P<day>\d\d?),\s(?P<decided>\d{{4}}))?"""
_AROUND_NAME = r"""^(?:(?:the|under|see|per|korean?|former|enforcement\s(?:decree|rules?)\sof)\s)+
    |(?:'s)?\senforcement\s\w+$|\sof\s(?:the\srepublic\sof\s)?korea$"""
_REACH = 110


def read_english(text: str, names: LawNames) -> list[StatuteCitation | DecisionCitation]:
    if not _SIGN.search(text):
        return []
    cases = filter(None, map(_decision, re.finditer(_CASE, text, re.VERBOSE)))
    return [*cases, *(each for match in re.finditer(_ARTICLES, text, re.VERBOSE) for each in _provisions(match, names))]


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


def _provisions(match: re.Match[str], names: LawNames) -> Iterator[StatuteCitation]:
    """With no title, an article is that of a contract or of whatever else is under discussion."""
    text, (start, end), title = match.string, match.span(), match["title"]
    if not title:
        before = re.compile(rf"{_TITLE},?\s\(?\Z", re.VERBOSE).search(text, max(0, start - _REACH), start)
        if not before:
            return
        start, title = before.start(), before["title"]
    title = " ".join(title.split())
    places = list(re.compile(_PLACE, re.VERBOSE).finditer(text, *match.span("places")))
    for place in places:
        paragraph, item = place["paragraph"], place["item"] or place["named_item"]
        yield StatuteCitation(
            span=(start if place is places[0] else place.start(), end if place is places[-1] else place.end()),
            law=_korean_name(title.lower(), names),
            written_law=title,
            # Many countries have a Civil Code and a Constitution; only Korea's are called Acts.
            basis=Basis.STATED if "Act" in title or "Korea" in title else Basis.GUESSED,
            article=Numbered(int(place["article"]), int(place["branch"] or 0)),
            pinpoint=Pinpoint(int(paragraph) if paragraph else None, Numbered(int(item)) if item else None),
            origin=Origin.FOREIGN if title.endswith("GDPR") else Origin.STATUTE,
            version=VersionClaim() if "former" in title.lower() else None,
        )


def _korean_name(title: str, names: LawNames) -> str | None:
    act = ENGLISH_NAMES.get(re.sub(_AROUND_NAME, "", title, flags=re.VERBOSE))
    suffix = "시행령" if "enforcement decree" in title else "시행규칙" if "enforcement rule" in title else ""
    return act and names.find(name_key(act) + suffix)

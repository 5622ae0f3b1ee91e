"""Citations of decisions: each case number, with the court and date before it and the labels after it."""

import re

from msgspec import Struct

from wonjang.citations.cases import NUMBER, can_have_number, case_number, implied_court, is_known_code
from wonjang.citations.courts import COURT, court_in
from wonjang.citations.fields import fill_from_fields
from wonjang.citations.forms import Basis, DecisionCitation, OtherCitation, OtherKind, WrittenDate
from wonjang.citations.written_dates import DATE, date_in
from wonjang.law.refs import SUPREME_COURT, CaseNumber

_NUMBER = re.compile(NUMBER)
_FULL_BENCH = r"전원\s?합의체|전원\s?재판부|전원부|연합부|\(전합?\)|전합"
_DATE_BEFORE = re.compile(
    rf"""(?:{DATE}|(?P<same_day>같은\s?날|동일))(?:에\s)?[\s,.]{{0,3}}
    (?P<verb>선\s?고된?|선고한|고지|자|판결|결정)?[\s,.]{{0,3}}(?P<bench>{_FULL_BENCH})?\s?(?:판결|결정)?
    [\s,(|]{{0,3}}(?:\([가-힣]{{2}}\)\s?)?(?:사건\s?번호:?\s?|제)?\Z""",
    re.VERBOSE,
)
_COURT_BEFORE = re.compile(
    rf"""(?:{COURT}|(?P<same_court>같은\s?법원|위\s?법원|동\s?법원|(?<![가-힣])동원)|(?P<own_court>(?<![가-힣])(?:당원|본원|이\s법원)))
    (?:\s?(?:[가-힣]{{2}}\s?)?제?\d{{1,2}}(?:[가-힣]{{2}})?(?:부|단독)|\s소부)?(?:의?\s?(?P<bench>{_FULL_BENCH}))?
    (?:(?P<subject>[은는이가도])|의|에서는?)?\s?(?P<form>판결|결정|판례|선고)?
    [\s,.:(\[|-]{{0,4}}(?:\([가-힣]{{2}}\)\s?)?(?:사건\s?번호:?\s?|제)?\Z""",
    re.VERBOSE,
)
_USUAL_COURT = re.compile(r"(?:(?P<supreme>대법원)|(?P<constitutional>헌법재판소|헌재))\s\Z")
_FOREIGN_BEFORE = re.compile(r"(?:미국|독일|일본|프랑스|영국|중국|대만|연방)\s?\Z")
_ROLE = r"(?:\s?\((?:[가-힣,\s]{0,14}(?:병합|본소|반소|참가|참가의소|분리|확인의소|재심|공동소송|이송)\d?|[가-힣]{2}의\s?소)\)){0,3}"
_AFTER_NUMBER = re.compile(rf"(?:-\d\d?(?!\d))?호?(?P<role>{_ROLE})")
# A further number of a merged case, unless it begins a date, a quantity or a page reference.
_MERGED = re.compile(
    rf"""\s?(?:[,ㆍ]|및|(?<=\))|\.(?=\d+\s?(?:판결|\()))\s?(?:\([가-힣]{{2}}\))?
    (?:{NUMBER}|(?P<further>\d{{1,7}})(?!\d|\s?[.,-]\s?\d\d?\s?[.-]\s?\d|\s?[년월일원명개건회면쪽조항%만억천]|[심차인번세주]|\.\d\d?\.))""",
    re.VERBOSE,
)
_YEAR_ALONE = re.compile(r"(?:19|20)\d\d(?:\.?\)|\.?\Z|\.\s)")
_LABELS = re.compile(
    rf"""(?:\s?등(?![가-힣]))?(?:\s?사건의?(?=\s(?:판결|결정))|,(?=\s(?:전원합의체|판결|결정)[^가-힣]))?(?:\s?\(?(?P<bench>{_FULL_BENCH})\)?(?<!\(전합\)\)))?
    (?P<panel>\s?(?:제\d)?지정재판부)?(?:\s?(?:각\s)?(?P<form>판결|결정|명령))?(?P<late_bench>\s?\((?:{_FULL_BENCH})\))?""",
    re.VERBOSE,
)
# 2013다61381 판결(2018. 10. 30. 선고), or the date in the next cell of a table.
_DATE_AFTER = re.compile(
    rf"""(?:(?:\s사건)?\s?(?P<bracket>\()(?:대법원,?\s)?|,\s|(?P<cell>\s\|\s)|\s)(?:(?:선고|판결|결정)일자?:?\s?)?{DATE}(?:\s?(?P<verb>선고|자|결정))?(?P<bench>,?\s?전원합의체)?(?:\s?(?:판결|결정))?
    (?(bracket)\)|(?:(?=\s\|\s?(?:\D|\Z))|(?(cell)(?=\n|\Z)|(?!))|(?(verb)(?=[).\]\n]|\Z)|(?=\)))))""",
    re.VERBOSE,
)
_DATE_BEFORE_COURT = re.compile(rf"{DATE}\s?(?:자|선고된?)?\s\Z")
# 2017년 선고, 2017. 10. 선고; or before the court, 2015년 대법원.
_PERIOD_BEFORE = re.compile(
    r"(?<!\d)(?P<y>(?:19|20)\d\d)(?:년(?:\s?(?P<m>\d\d?)월)?|\.(?:\s?(?P<dotted>\d\d?)\.)?)(?:에?\s?(?P<verb>선고[된한]?|판결|결정))?[\s(]{1,2}\Z"
)
_YEAR_OF_STORY = re.compile(r"[은는이가]\s\d{4}")  # 피고는 2015년 대법원 … 판결을 들어
_YEAR_AFTER = re.compile(r"\s?\(((?:19|20)\d\d)년?(?:\s선고)?\)")
_NO_CASE_NAME = (
    r"판결|결정|판시|판례|이하|별[지표]|미간행|출처|링크|바로|원문|전문|자세히|법제처|국가법령|참[조고]|각주|주\s"
)
_CASE_NAME = re.compile(rf"\ ?[\[【](?!{_NO_CASE_NAME})([가-힣][가-힣()ㆍ,\s]{{1,60}})[\]】]")
# "대법원은 2019나1234 판결을 파기하였다" names the court that acts on the decision, not the one that gave it.
_AS_OBJECT = re.compile(r"(?:[을를](?!\s(?:선고|내[리렸린]|하[였여면고]|했|통[해하]))|의\s(?:취지|법리)|[과와에]\s)")
# "2019. 6. 9. 2019다1234호로 상고하였다" gives the day of filing.
_AS_FILING = re.compile(r"(?<=호)로|으?로\s[^.]{0,30}?(?:[상항]소|[상항]고|제기|신청|청구|기소)")
# A filing's own heading: 사건 2026가단12345 손해배상(기), with the parties below it.
_CAPTION_BEFORE = re.compile(r"(?:\A|\n)[\s|#【\[-]{0,3}사\s?건[\s|:】\]]{0,3}\Z")
_PARTY_BELOW = re.compile(
    r"\n[\s|#【\[-]{0,3}(?:원\s?고|피\s?고|신\s?청\s?인|청\s?구\s?인|채\s?[권무]\s?자|[항상]\s?[소고]\s?인)"
)
_CAPTION_WITHIN = 400
_OPINION = re.compile(
    r"(?:\s?(?:의|중|에서|에서의|[(,]))?\s?(?:(?:대법관|재판관)[가-힣\s,ㆍ]{2,60}?의\s)?(다수|반대|별개|보충|소수|법정)\s?의견"
)
_REPORTER = re.compile(
    r"\s?\(공?(?:\d{2,4}[상하]?|집\s?\d[\d()상하①-④-]*),\s?[민형행특]?\d+\)|,\s?판례집\s?\d+(?:-\d)?[상하]?(?:,\s?\d+(?:-\d+)?(?![\d.])){0,3}"
)
# What may lie between two decisions that share a court.
_LIST_GAP = re.compile(r"(?:\s?\([^()]{0,40}\))?(?:\s?(?:등|참조|[,;ㆍ/]|및|과|와|또는|그리고)){0,3}\s{0,2}")
_QUANTITY_AFTER = re.compile(r"[.,]\d|\s?(?:[년월일원명개건회번층동평%만억천]|km|kg|m)(?![가-힣]{2})|[년월명원개]")
_CASE_WORD_AFTER = re.compile(r"\)?\s?(?:사건|판례|판시|참조|로\s|으로\s)")
_RULING_BODY = re.compile(
    r"(?:조심|국심|감심|심사|심판원|심판소|위원회|검찰청|지검|지청|중앙|서면|사전|특허청)[\s-]?\Z"
)
_RULING_CODES = frozenset(["당", "원", "취", "항당", "항원", "부해", "부노", "형제", "형", "불항", "진정"])
_NEVER_CODES = re.compile(r"[년월일조항호원제의]|.*(?:부터|까지|에서|내지|년도)")
_FORM_IN_SHORT_COURT = {"판": "판결", "결": "결정"}
_LOOK_BACK = 44
_MOST_MERGED = 400


class _Lead(Struct):
    """What is written before a case number."""

    start: int
    court: str | None = None
    same_court: bool = False
    decided: WrittenDate | None = None
    form: str | None = None
    en_banc: bool = False
    pronounced: bool = False
    period: WrittenDate | None = None
    court_is_subject: bool = False


def read_decisions(text: str) -> list[DecisionCitation | OtherCitation]:
    """The decisions cited in a plain text, in order."""
    found: list[DecisionCitation | OtherCitation] = []
    courts: dict[CaseNumber, str] = {}
    previous: DecisionCitation | None = None
    own: set[CaseNumber] = set()
    position = floor = 0
    while match := _NUMBER.search(text, position):
        position = match.end("code")
        citation = _citation_at(text, match, floor, previous, courts)
        if citation is None:
            continue
        position = floor = citation.span[1]
        if isinstance(citation, DecisionCitation) and not (citation.decided or citation.form):
            if _is_caption(text, citation):
                own.update(citation.numbers)
            if citation.numbers[0] in own:
                continue
        found.append(citation)
        if isinstance(citation, DecisionCitation):
            previous = citation
            if citation.court:
                courts.update(dict.fromkeys(citation.numbers, citation.court))
    fill_from_fields(text, found)
    return found


def _is_caption(text: str, citation: DecisionCitation) -> bool:
    start, end = citation.span
    return bool(
        start < _CAPTION_WITHIN
        and citation.court_basis is not Basis.STATED
        and _CAPTION_BEFORE.search(text, max(0, start - 16), start)
        and _PARTY_BELOW.search(text, end, end + 100)
    )


def _citation_at(
    text: str, match: re.Match[str], floor: int, previous: DecisionCitation | None, courts: dict[CaseNumber, str]
) -> DecisionCitation | OtherCitation | None:
    code = match["code"]
    if not int(match["serial"]):
        return None
    if code not in _RULING_CODES and not is_known_code(code) and _NEVER_CODES.match(code):
        return None
    lead = _read_lead(text, match.start(), floor, previous)
    if not lead.court and _RULING_BODY.search(text, max(floor, lead.start - 6), lead.start):
        return None
    numbers, end = _read_numbers(text, match, dated=lead.decided is not None)
    labels = _LABELS.match(text, end)
    assert labels  # every part is optional
    if not _is_case(text, match, lead, labelled=bool(labels["form"] or labels["bench"])):
        return None
    end = labels.end()
    if lead.court and _FOREIGN_BEFORE.search(text, max(floor, lead.start - 4), lead.start):
        return OtherCitation((lead.start, end), OtherKind.FOREIGN)
    if not lead.pronounced:
        _drop_what_is_not_its_own(text, lead, match.start(), end)
    if not lead.decided and (dated := _DATE_AFTER.match(text, end)):
        lead.decided, lead.en_banc, end = date_in(dated), lead.en_banc or bool(dated["bench"]), dated.end()
    elif not lead.decided and (year := _YEAR_AFTER.match(text, end)):
        lead.period, end = WrittenDate(int(year[1]), 0, 0), year.end()
    elif lead.court and not lead.decided and labels["form"]:
        _take_date_before_court(text, lead, floor)
    if reporter := _REPORTER.match(text, end):
        end = reporter.end()
    if case_name := _CASE_NAME.match(text, end):
        end = case_name.end()
    opinion = _OPINION.match(text, end)
    court, basis = _court_of(text, lead, numbers[0], previous, courts)
    en_banc = lead.en_banc or labels["bench"] or labels["late_bench"]
    if not court and "합의체" in (labels["bench"] or ""):
        court = SUPREME_COURT
    return DecisionCitation(
        span=(lead.start, end),
        court=court,
        numbers=numbers,
        court_basis=basis,
        decided=lead.decided,
        form=labels["form"] or lead.form,
        en_banc=True if en_banc else False if labels["panel"] else None,
        opinion=f"{opinion[1]}의견" if opinion else None,
        period=None if lead.decided else lead.period,
        case_name=case_name[1] if case_name else None,
    )


def _drop_what_is_not_its_own(text: str, lead: _Lead, number_start: int, end: int) -> None:
    # With no court and no 선고, a year or a date on the line above may be that of anything.
    if not lead.court and (lead.period or text.find("\n", number_start - 4, number_start) > lead.start):
        lead.start, lead.decided, lead.period = number_start, None, None
    elif lead.court_is_subject and _AS_OBJECT.match(text, end):
        lead.start, lead.court, lead.decided, lead.period = number_start, None, None, None
    elif _AS_FILING.match(text, end):
        lead.decided = lead.period = None


def _read_lead(text: str, start: int, floor: int, previous: DecisionCitation | None) -> _Lead:
    lead = _Lead(start)
    if dated := _DATE_BEFORE.search(text, max(floor, start - _LOOK_BACK), start):
        lead.start = dated.start()
        lead.decided = date_in(dated) if dated["y"] else previous.decided if previous else None
        lead.form = dated["verb"] if dated["verb"] in ("판결", "결정") else None
        lead.en_banc, lead.pronounced = bool(dated["bench"]), bool(dated["verb"])
    else:
        _take_period(text, lead, floor)
    if usual := _USUAL_COURT.search(text, max(floor, lead.start - 6), lead.start):
        lead.start, lead.court = usual.start(), court_in(usual)
    elif named := _COURT_BEFORE.search(text, max(floor, lead.start - _LOOK_BACK), lead.start):
        lead.start, lead.same_court = named.start(), bool(named["same_court"])
        lead.en_banc, lead.court_is_subject = lead.en_banc or bool(named["bench"]), bool(named["subject"])
        if not (named["same_court"] or named["own_court"]):
            lead.court = court_in(named)
            short = named["supreme"] or named["kind"] or ""
            lead.form = lead.form or _FORM_IN_SHORT_COURT.get(short[-1:])
    return lead


def _take_period(text: str, lead: _Lead, floor: int) -> None:
    if period := _PERIOD_BEFORE.search(text, max(floor, lead.start - 20), lead.start):
        month = int(period["m"] or period["dotted"] or 0)
        lead.start, lead.period = period.start(), WrittenDate(int(period["y"]), month, 0)
        lead.pronounced = bool(period["verb"])


def _take_date_before_court(text: str, lead: _Lead, floor: int) -> None:
    """2018. 10. 30. 대법원 2013다61381 판결. In a story of a suit, such a date may be that of filing."""
    dated = _DATE_BEFORE_COURT.search(text, max(floor, lead.start - 24), lead.start)
    if dated and (dated.start() == 0 or text[dated.start() - 1] in "(\n" or "선고" in dated[0] or "자" in dated[0]):
        lead.start, lead.decided = dated.start(), date_in(dated)
    elif not (lead.period or lead.court_is_subject or _YEAR_OF_STORY.search(text, max(0, lead.start - 14), lead.start)):
        _take_period(text, lead, floor)


def _read_numbers(text: str, first: re.Match[str], *, dated: bool) -> tuple[tuple[CaseNumber, ...], int]:
    """A full number after a comma is part of the same decision only under one date, or if labelled as merged."""
    numbers = [case_number(first["year"], first["code"], first["serial"])]
    end, labelled = _past_role(text, first.end())
    while len(numbers) < _MOST_MERGED and (merged := _MERGED.match(text, end)):
        merged_end, has_role = _past_role(text, merged.end())
        if merged["further"]:
            if _YEAR_ALONE.match(text, merged.start("further")) and int(merged["further"]) < numbers[-1].serial:
                break
            numbers.append(CaseNumber(numbers[-1].year, numbers[-1].code, int(merged["further"])))
        elif is_known_code(merged["code"]) and (labelled or has_role or (dated and _may_join(numbers[0], merged))):
            numbers.append(case_number(merged["year"], merged["code"], merged["serial"]))
        else:
            break
        end = merged_end
    return tuple(dict.fromkeys(numbers)), end


def _may_join(first: CaseNumber, further: re.Match[str]) -> bool:
    """A civil, a criminal and an administrative appeal are never heard as one."""
    return len({first.code, further["code"]} & {"다", "도", "두"}) < 2


def _past_role(text: str, position: int) -> tuple[int, bool]:
    after = _AFTER_NUMBER.match(text, position)
    assert after  # every part is optional
    return after.end(), bool(after["role"])


def _is_case(text: str, match: re.Match[str], lead: _Lead, *, labelled: bool) -> bool:
    """The less that surrounds a number, the more it must look like a case by itself."""
    code = match["code"]
    if not is_known_code(code):
        if code in _RULING_CODES and not lead.court:
            return False
        return bool(lead.court and (lead.decided or labelled or match[0].isalnum())) or (lead.pronounced and labelled)
    if lead.court or lead.same_court or lead.pronounced or labelled:
        return True
    number = case_number(match["year"], code, match["serial"])
    if not 1945 <= number.filing_year <= 2099:
        return False
    if match[0].isalnum() and (len(code) > 1 or (code in "다두누므" and len(match["year"]) == 4)):
        return True
    if _QUANTITY_AFTER.match(text, match.end()):
        return False
    if len(match["year"]) == 4:
        return match[0].isalnum() or (implied_court(number) is not None and len(match["serial"]) > 2)
    # Two digits, a syllable and four digits is also a number plate.
    telling = code in "다도누므후" or _CASE_WORD_AFTER.match(text, match.end()) is not None
    is_plate = re.search("차량|자동차|번호판|승용", text[max(0, match.start() - 8) : match.end() + 8])
    return telling and not is_plate and number.year < 2000 and match[0].isalnum() and len(match["serial"]) > 1


def _court_of(
    text: str, lead: _Lead, number: CaseNumber, previous: DecisionCitation | None, courts: dict[CaseNumber, str]
) -> tuple[str | None, Basis]:
    if lead.court:
        return lead.court, Basis.STATED
    if implied := implied_court(number):
        return implied, Basis.INHERITED
    if previous and previous.court and can_have_number(previous.court, number):
        if _LIST_GAP.fullmatch(text, previous.span[1], lead.start):
            return previous.court, previous.court_basis if previous.court_basis is Basis.GUESSED else Basis.INHERITED
        if lead.same_court and number not in courts:
            return previous.court, Basis.GUESSED
    return courts.get(number), Basis.GUESSED

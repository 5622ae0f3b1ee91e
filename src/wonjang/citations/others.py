"""What looks like a citation but cannot be looked up: placeholders, rulings, notices and foreign cases."""

import re

from wonjang.citations.forms import OtherCitation, OtherKind

_MASK = "[○◯〇OoXx×△□●*?_ㅇN]"
# Each kind has a quick sign, so that a text without it is not searched for the whole pattern.
_FORMS = (
    (
        OtherKind.INCOMPLETE,
        rf"[○◯〇OoXx×△□●*?_ㅇN](?:(?<=제.)|(?<=제\s.)|(?<=\d[가-힣].)|(?<=\d[가-힣]{{2}}.)|(?<=\d.)|{_MASK}[가-힣])",
        rf"""(?:(?:대법원|헌법재판소|헌재)\s(?:(?:\d|{_MASK}){{1,4}}\.\s?){{0,3}}(?:선고\s|자\s)?)?
        (?<![\dA-Za-z])(?:(?:19|20)(?:\d|{_MASK}){{2}}|{_MASK}{{4}})\s?(?:다카?|[도두므후마모누나노]|헌[가-아]|[가고구][합단])\s?(?:\d|{_MASK}){{2,7}}+(?![A-Za-z])(?:\s?(?:판결|결정))?
        |(?:[가-힣]{{1,20}}(?:법|법률|령)」?\s?)?제\s?\d{{0,3}}{_MASK}{{1,4}}\s?조""",
    ),
    (
        OtherKind.INCOMPLETE,
        r"선고한?\s(?:전원합의체\s)?판결|\.\s?(?:전원합의체\s)?[판결][결정]|[다도두](?:0{3}|\s판결)",
        r"""(?:대법원|헌법재판소|헌재)\s\d{4}\.\s?\d\d?\.\s?\d\d?\.\s?(?:선고한?\s)?(?:전원합의체\s)?(?:판결|결정)(?![\s,(]{0,2}\d{2,4}\s?[가-힣]{1,3}\s?\d)
        |(?:대법원\s)?\d{4}[다도두](?:0{3,6}(?!\d)|\s판결)""",
    ),
    (
        OtherKind.UNREADABLE,
        r"제(?:\s?\d{6}|(?<=[법」]\s제)\d{1,4}[항의])",
        r"""(?:[가-힣]{1,20}(?:법|법률|령)」?\s?)?제\s?\d{6,40}\s?조
        |(?<![가-힣])[가-힣]{1,20}(?<![방위불])법」?\s제\d{1,4}(?:항|의\d\d?(?![\d조항호]))""",
    ),
    (
        OtherKind.DIVISION,
        r"제(?<![^법률령」\s]제)\d\d?[편장]",
        r"""(?<![가-힣])[가-힣]{1,20}(?:(?<!방)법|법률|시행령)」?\s(?:\s?제\d\d?[편장절관](?:의\d)?){1,4}+
        (?![^.\n]{0,25}\d조|\s총칙\n)""",
    ),
    (
        OtherKind.RULING,
        r"조심|국심|감심|심사|서면|사전|법제처|해석례|형제|부해|부노|심판원|의결\s?제|[과팀]-\d|-(?<=\d{5}-)\d",
        r"""(?:조심|국심|감심|심사)[\s-]?(?:[가-힣]{2}[\s-]?)?\d{4}[\s-]?[가-힣]{0,2}[\s-]?\d{1,5}
        |(?:서면|사전)-\d{4}-[가-힣]{2,10}-\d{1,5}
        |(?:법제처|해석례)\s?(?:법령해석례?|유권해석|해석례?|안건번호)?\s?(?:\d{4}\.\s?\d\d?\.\s?\d\d?\.\s?(?:회신\s)?)?\d\d-\d{4}
        |(?<![가-힣])(?:[가-힣]{2}\s?)?\d{4}\s?(?:부해|부노)\s?\d{1,6}
        |(?:공정위|공정거래위원회)\s?(?:\d{4}\.\s?\d\d?\.\s?\d\d?\.\s?자?\s?)?의결\s?제\d{4}-\d{1,4}호
        |(?<![가-힣])[가-힣]{2,4}\s?(?:68[12]\d\d|460\d\d|01254|22601)-\d{1,5}
        |특허심판원\s?(?:\d{4}\.\s?\d\d?\.\s?\d\d?\.\s?자?\s?)?\d{4}[당원취정]\d{1,6}
        |(?<![가-힣])[가-힣]{2,12}[과팀]-\d{2,5}(?![\d-])""",
    ),
    (
        OtherKind.ADMINISTRATIVE_RULE,
        r"고시\s?제?\s?\d|훈령\s?제|예규\s?제|통칙\s?\d|집행기준\s?\d",
        r"""(?<![가-힣])(?:[가-힣]{2,12}(?:[부처청원]|위원회)\s?)?(?:고시|훈령|[가-힣]{0,4}예규)\s?제?\s?\d{1,4}(?:-\d{1,4})?호
        |(?<![가-힣])(?:[가-힣]{2,12}법\s?)?(?:기본통칙|집행기준)\s?\d{1,3}(?:의\d)?-\d{1,3}(?:의\d)?(?:(?:…|-|\.{3}|ㆍ{3})\d{1,3})?""",
    ),
    (
        OtherKind.FOREIGN,
        r"U\.\s?S\.|F\.\s?[23]d|S\.\s?Ct|BVerfGE|BGHZ|BGHSt",
        r"""\b\d{1,4}\s(?:U\.\s?S\.(?:\s?C\.)?|F\.\s?[23]d|S\.\s?Ct\.)\s?§?\s?\d{1,5}
        |\b(?:BVerfGE|BGHZ|BGHSt)\s\d{1,3},\s?\d{1,4}""",
    ),
)
_PATTERNS = [(kind, re.compile(sign), whole) for kind, sign, whole in _FORMS]
_REACH = 60
_INTERPRETATION = re.compile(r"(?:법제처|해석례).*(?<!\d)(\d\d-\d{4})(?!\d)")


def read_others(text: str) -> list[OtherCitation]:
    found = []
    for kind, sign, whole in _PATTERNS:
        position = floor = 0
        while hint := sign.search(text, position):
            position = hint.end()
            window = (max(floor, hint.start() - _REACH), hint.end() + _REACH)
            for match in re.compile(whole, re.VERBOSE).finditer(text, *window):
                if match.start() <= hint.start() < match.end():
                    interpretation = _INTERPRETATION.search(match[0])
                    found.append(OtherCitation(match.span(), kind, interpretation[1] if interpretation else None))
                    position = floor = match.end()
                    break
    return found

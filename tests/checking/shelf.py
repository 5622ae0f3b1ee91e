"""Invented laws and decisions (가상), added to the sample corpus for the cases that it lacks."""

import re
from itertools import count
from textwrap import dedent

_SERIALS = count(95000)


def law(name, body, *, law_id=None, act=("2010-01-05", 91001), starts=None, addenda=None, kind="법률"):
    """`body` has one article a line, with | between its clauses. `addenda` are those of earlier acts, then its own."""
    (promulgated, number), starts = act, starts or act[0]
    articles = re.sub(r"^(제\d+조(?:의\d+)?)(?:\((.*?)\))? ", _heading, dedent(body).strip(), flags=re.MULTILINE)
    articles = re.sub(r"\|(\d+(?:의\d+)?)\.", r"\n  \1\\.", articles)
    articles = re.sub(r"\|([가나다])\.", r"\n    \1\\.", articles)
    articles = re.sub(r"\|?([①-⑨])", r"\n\n**\1**", articles)
    own = addendum(act, "이 법은 {}년 {}월 {}일부터 시행한다.".format(*map(int, starts.split("-"))))
    return (
        f"---\n제목: {name}\n법령MST: {next(_SERIALS)}\n법령ID: {law_id or f'test-{next(_SERIALS)}'}\n법령구분: {kind}\n"
        f"공포일자: {promulgated}\n공포번호: '{number}'\n시행일자: {starts}\n---\n\n# {name}\n\n{articles}\n\n"
        f"## 부칙\n\n{addenda or own}\n"
    )


def addendum(act, words="이 법은 공포한 날부터 시행한다."):
    return f"부칙 <제{act[1]}호,{'.'.join(str(int(part)) for part in act[0].split('-'))}>\n\n{words}\n\n"


def decision(number, day, court="대법원", title="가상 사건", **sections):
    ids = f"판례일련번호: {next(_SERIALS)}\n법원명: {court}\n선고일자"
    if "헌" in number:
        ids = f"헌재결정례일련번호: {next(_SERIALS)}\n종국일자"
    body = "".join(f"\n## {name}\n\n{text}\n" for name, text in sections.items())
    return f"---\n{ids}: {day}\n사건번호: {number}\n사건명: {title}\n---\n\n# {title}\n{body}"


def _heading(match):
    return f"\n##### {match[1]}{f' ({match[2]})' if match[2] else ''}\n\n"


def _amended(name, law_id, texts):
    """One version for each (act, start, text), each printing the 부칙 of all before it."""
    addenda = ""
    for act, starts, text in texts:
        addenda += addendum(act, "이 법은 {}년 {}월 {}일부터 시행한다.".format(*map(int, starts.split("-"))))
        title, body = text if isinstance(text, tuple) else (name, text)
        yield law(title, body, law_id=law_id, act=act, starts=starts, addenda=addenda)


_FERRY = """
    제1조(목적) 이 법은 나룻배 영업의 질서를 정한다.
    제2조(정의) ① 이 법에서 쓰는 말의 뜻은 다음과 같다.|1. 사공이란 배를 젓는 사람을 말한다.\
|2. 나루란 다음 각 목의 곳을 말한다.|가. 강나루|나. 바닷나루|3. 뱃삯이란 승객이 내는 돈을 말한다.|② 삭제 <2010.1.5>
    제3조(면허) 사공은 면허를 받아야 한다. 이 경우 시험을 치른다.
    제4조(폐업, 휴업) 사공은 영업을 그만두면 관청에 알려야 한다.
    제5조(승객의 의무) 승객은 다음 각 호의 물건을 싣지 못한다.|1. 다음 각 목의 짐승|2. 화약
    제6조(신고) 사공은 배를 바꾸면 신고하여야 한다.
    제6조의2(신고의 수리) 관청은 다음 각 호의 신고를 수리한다.|1. 서면 신고|1의2. 전자 신고
    제7조(뱃삯의 반환) 배가 뜨지 못하면 사공은 받은 돈을 돌려주어야 한다.
    제8조(운항 금지) 사공은 다음 각 호의 날에 배를 띄우지 못한다.|1. 비 오는 날|2. 눈 오는 날|3. 바람 부는 날|4. 안개 낀 날
    제9조(야간 운항) 사공은 밤에 배를 띄우지 못한다.
    제10조(압류) 관청은 사공의 배를 압류할 수 있다.
    제100조(서류의 보관) 사공은 운항 일지를 3년간 보관하여야 한다.
    제1000조(서류의 열람) 누구든지 나루의 장부를 열람할 수 있다.
"""
_LIBRARY = "제1조(목적) 이 법은 서고의 운영을 정한다.\n제2조(대출) 책은 {}일 동안 빌릴 수 있다.\n제9조{}"
_BATH = "제1조(목적) 이 법은 목욕탕을 정한다.\n제2조(요금) {}\n제3조(입장) {}\n제4조(휴일) {}"
_BATH_THEN = _BATH.format(
    "① 요금은 관청이 정한다.|② 할인은 없다.", "노인은 들어가지 못한다.", "휴일은 신고로 가름한다."
)
_BATH_NOW = _BATH.format("요금은 관청이 정한다.", "누구든지 나이에 관계없이 들어갈 수 있다.", "휴일은 신고로 갈음한다.")
_SEE = "대법원 2011. 3. 10. 선고 2010다910001 판결 / 대법원 2012. 5. 17. 선고 2011다910002 전원합의체 판결"


def _order(words):
    return f"【주 문】\n{words}\n【이 유】\n가상의 이유이다."


TEXTS = [
    law("가상나룻배법", _FERRY),
    law(
        "가상나룻배법 시행규칙",
        "제1조(목적) 이 규칙은 서식을 정한다.\n제6조(서식) 신고는 서면으로 한다.",
        kind="총리령",
    ),
    law("군가상나룻배법", "제1조(목적) 이 법은 군용 나룻배를 정한다.\n제250조(징발) 배를 징발할 수 있다."),
    law("가상어른ㆍ아이의 놀이터에 관한 법률", "제1조(목적) 놀이터를 정한다.\n제2조(정의) 놀이터란 노는 곳을 말한다."),
    law(
        "가상통행세법",
        "제1조(세율) 통행세는 다음 각 호의 세율에 따른다.\n\n호별 세율\n1 수레 2푼\n제2조(납부) 통행세는 달마다 낸다.",
    ),
    law("가상기본장전", "제1조 모든 사람은 낮잠의 자유를 가진다.\n제2조 모든 사람은 산책할 권리를 가진다."),
    law(
        "가상차용증법",
        "제1조(목적) 차용증을 정한다.\n제2조(기재) 차용증에는 금액을 적는다.",
        addenda=addendum(
            ("2010-01-05", 91001),
            "제3조(이득상환) 소지인은 이득의 상환을 청구할 수 있다.\n\n제4조(시행일) 이 법은 공포한 날부터 시행한다.",
        ),
    ),
    *_amended(
        "가상서고법",
        "test-library",
        [
            (("2010-01-05", 92000), "2010-01-05", _LIBRARY.format(10, "(연체) 연체료를 낸다.")),
            *(
                ((f"2024-0{step}-05", 92000 + step), f"209{step}-01-01", _LIBRARY.format(10 + step, " 삭제 <2024.1.5>"))
                for step in range(1, 8)
            ),
        ],
    ),
    *_amended(
        "가상목욕탕법",
        "test-bath",
        [
            (("2010-01-05", 93000), "2010-01-05", _BATH_THEN),
            (("2022-01-05", 93001), "2022-01-05", ("가상온천법", _BATH_NOW)),
        ],
    ),
    decision(
        "2019헌바911",
        "2020-02-27",
        전문=_order("가상목욕탕법(2010. 1. 5. 법률 제93000호로 제정된 것) 제3조 및 제4조는 헌법에 위반된다."),
    ),
    decision(
        "2019헌가912",
        "2020-03-26",
        전문="제청법원 가상지방법원(2019헌가913)\n"
        + _order(
            "1. 가상나룻배법 제8조 제1호 내지 제3호는 헌법에 합치되지 아니한다.\n2. 가상나룻배법 제6조는 헌법에 위반되지 아니한다."
        ),
    ),
    decision(
        "2020헌바914",
        "2021-04-29",
        title="가상나룻배법 제9조 등 위헌소원",
        판시사항="가. 가상나룻배법 제10조가 재산권을 침해하는지 여부(소극) 및 그에 대한 한정위헌청구가 적법한지 여부(적극)\n"
        "나. 가상나룻배법 제9조가 직업의 자유를 침해하는지 여부(적극)",
    ),
    *(
        decision(
            f"2013다92000{each}",
            f"2014-06-1{each}",
            판시사항="헛걸음삯을 돌려줄 의무가 있는지 여부(적극)",
            참조조문="가상나룻배법 제7조",
            참조판례=_SEE,
        )
        for each in (1, 2, 3)
    ),
    *(
        decision(f"{year}다930001", f"{year}-12-01", 판시사항="가상의 쟁점", 참조조문=f"{old}가상인력거법 제3조")
        for year, old in ((2001, ""), (2008, "구 "), (2009, "구 "))
    ),
    *(
        decision(f"2016다94000{each}", "2017-01-12", 판례내용="가상나룻배법(이하 ‘가나법’이라 한다) 제3조에 따른다.")
        for each in (1, 2, 3)
    ),
    decision("2014다920004", "2015-03-12", 판결요지="장부는 누구나 볼 수 있다.", 참조조문="가상나룻배법 제1000조"),
    decision(
        "2014마920005",
        "2015-03-13",
        판례내용="그러므로 주문과 같이 결정한다.\n대법관 가나(재판장) 다라 마바(주심) 사아",
    ),
    decision("2013나920006", "2014-02-13", court="부산고등법원", 판결요지="사공은 뱃삯을 돌려주지 않아도 된다."),
    decision(
        "2014다920007",
        "2016-01-21",
        판례내용="【원심판결】 부산고법 2014. 2. 13. 선고 2013나920006 판결\n【주 문】 원심판결을 파기하고, 사건을 부산고등법원에 환송한다.\n"
        "【이 유】\n1. 이와 다른 견해를 밝힌 대법원 2011. 3. 10. 선고 2010다910001 판결은 변경하기로 한다. 주문과 같이 판결한다.\n"
        "2. 대법관 갑을의 반대의견\n이와 견해가 다른 대법원 2015. 3. 12. 선고 2014다920004 판결은 변경하기로 한다.",
    ),
]

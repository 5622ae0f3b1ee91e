from datetime import date

import pytest

from wonjang.citations.forms import Act, Basis, DatedEvent, VersionClaim, WrittenDate
from wonjang.citations.reader import read_aliases, read_ref

NAMES = [
    ("임차인이 주장하는 근거는 민법 제9618조이다.", "민법 제9618조"),
    ("법원이 민법 제2조를 든다", "민법 제2조"),
    ("군형법 제250조, 난민법 제3조", "군형법 제250조; 난민법 제3조"),
    ("이민법 제3조, 가상법 제3조", "?이민법 제3조; ?가상법 제3조"),
    ("형법제1조와민법제2조", "형법 제1조; 민법 제2조"),
    ("개인정보보호법 15조 1항 1호", "개인정보 보호법 제15조 제1항 제1호"),
    ("상속세 및 증여세법 제2조", "상속세 및 증여세법 제2조"),
    ("원고는 국가를 당사자로 하는 계약에 관한 법률 제5조", "국가를 당사자로 하는 계약에 관한 법률 제5조"),
    ("국가를 당사자로 하는 계약에 관한 법 제5조", "국가를 당사자로 하는 계약에 관한 법률 제5조"),
    ("가상범죄 처벌 특례법 제14조", "?가상범죄 처벌 특례법 제14조"),
    ("「가상(假想)산업 진흥법 시행령」 제3조", "가상(假想)산업 진흥법 시행령 제3조"),
    ("가상산업 진흥법 제3조, 가상증-19 특별법 제4조", "가상(假想)산업 진흥법 제3조; 가상증-19 특별법 제4조"),
    ("「민법제9조의시행에관한규정」 제3조", "민법제9조의시행에관한규정 제3조"),
    ("119구조·구급에 관한 법률 제2조", "119구조ㆍ구급에 관한 법률 제2조"),
    ("근로기준법 시행령 제6조는", "근로기준법 시행령 제6조"),
    ("민법 시행령 제750조", "?민법 시행령 제750조"),
    ("헌법 제10조, 근기법 시행령 제6조", "대한민국헌법 제10조; 근로기준법 시행령 제6조"),
    ("가주법 제1조, 가상폐지법 제2조", "가상주택법 제1조; 가상폐지법 제2조"),
    ("소령 §89", "소득세법 시행령 제89조"),
    ("임대차보호법 제3조, 노동법 제23조", "?임대차보호법 제3조; ?노동법 제23조"),
    ("민법 제2조와 개인정보 보호에 관한 법률 제15조", "민법 제2조; ?개인정보 보호에 관한 법률 제15조"),
    ("인공지능 개인정보 보호법 제15조", "~개인정보 보호법 제15조"),
    ("「인공지능 개인정보 보호법」 제15조", "?인공지능 개인정보 보호법 제15조"),
    ("자유무역협정(FTA)관세법 제2조", "~관세법 제2조"),
    ("민법 제2조와 「가상 가이드라인」 제3조", "민법 제2조; ?가상 가이드라인 제3조"),
    ("의용 민법 제709조", "?의용 민법 제709조"),
    ("민법 제3편 제5장 제750조", "민법 제750조"),
    ("근로기준법(제23조), 민법: 제660조", "근로기준법 제23조; 민법 제660조"),
    ("민법 제750조, 제401조(상법)", "민법 제750조; 상법 제401조"),
    ("| 민법 | 제750조 |\n| 형법 | 347조 |", "민법 제750조; 형법 제347조"),
    ("| 제750조 | 민법 |\n| 제401조 | 상법 |", "민법 제750조; 상법 제401조"),
]
OUTSIDE = [
    ("독일 민법 제823조와 같은 법 제826조", "?독일 민법 제823조 <foreign>; ?독일 민법 제826조 <foreign>"),
    ("일본 「민법」 제709조", "?일본 민법 제709조 <foreign>"),
    ("독일 구 민사소송법 제764조", "?독일 민사소송법 제764조 <foreign>"),
    ("일본의 경우 불법행위에 관하여 민법 제709조가", "?일본 민법 제709조 <foreign>"),
    ("미국에서는 다르지만, 민법 제750조는", "민법 제750조"),
    ("중국 국적의 피고인은 형법 제347조", "형법 제347조"),
    ("GDPR 제17조", "?GDPR 제17조 <foreign>"),
    ("민법 개정안 제750조", "?민법 개정안 제750조 <bill>"),
    ("가상시 주차장 설치 및 관리 조례 제20조", "?가상시 주차장 설치 및 관리 조례 제20조 <ordinance>"),
    ("가상운송협약 제3조", "?가상운송협약 제3조 <treaty>"),
    ("가상감독규정 제4-20조", "?가상감독규정 제4조의20 <administrative_rule>"),
    ("고용노동부고시 제2024-1호", "<administrative_rule>"),
    ("법인세법 기본통칙 19-19…46", "<administrative_rule>"),
    ("조심 2020서1234, 법제처 21-0123, 근로기준정책과-1234", "<ruling>; <ruling>; <ruling>"),
    ("행정해석(근기 68207-1234)", "<ruling>"),
    ("「가상센터 운영규정」(가상청훈령 제9호) 제3조", "?가상센터 운영규정 제3조 <administrative_rule>"),
    ("가상청 훈령인 「가상센터 운영규정」 제3조", "?가상센터 운영규정 제3조 <administrative_rule>"),
    ("563 U.S. 754", "<foreign>"),
    ("민법 제○조, 대법원 2019다XXXXX 판결", "<incomplete>; <incomplete>"),
    ("대법원 2020. 5. 14. 선고 판결", "<incomplete>"),
    ("민법 제3-5조", "<unreadable>"),
    ("민법 제750조의0", "<unreadable>"),
    ("민법 제9999999조", "<unreadable>"),
    ("근로기준법 제23항", "<unreadable>"),
    ("상법 제3편 제2장에 따라", "<division>"),
]
NUMBERS = [
    ("민법 §750", "민법 제750조"),
    ("민법 §97의3②2호", "민법 제97조의3 제2항 제2호"),
    ("민법 §23 Ⅰ", "민법 제23조 제1항"),
    *((f"민법 {form}", "민법 제839조의2") for form in ("839조의 2", "제839의2조", "839-2조", "제839조-2")),
    ("민법 제750조의 2가지 요건", "민법 제750조"),
    ("민법 제766조의 3년", "민법 제766조"),
    ("민법 제548조 원상회복", "민법 제548조"),
    ("형법 제47조 2천만원", "형법 제47조"),
    ("민법 제1,000조", "민법 제1000조"),
    *((f"민법 제23조{form}", "민법 제23조 제1항") for form in ("1항", " ①", " 제①항", "(1)항", "의 제1항")),
    ("민법 제2조 제1호의2, 제3의2호", "민법 제2조 제1호의2; 민법 제2조 제3호의2"),
    *((f"민법 제2조 제1호{form}", "민법 제2조 제1호 가목") for form in ("가목", " (가)목", " 가.목", " 가목 1)")),
    ("민법 제5조(목적) ① 이 법은", "민법 제5조"),
    ("민법 부칙 제2조", "민법 부칙 제2조"),
    ("민법 부칙 ②", "민법 부칙 제2항"),
    ("소득세법 시행령 제3조 [별표 1] 제2호 가목", "소득세법 시행령 제3조; 소득세법 시행령 별표 1 제2호 가목"),
    ("소득세법 별표 1의2", "소득세법 별표 1의2"),
    ("근로기준법 시행규칙 별지 제3호서식", "근로기준법 시행규칙 별지 3"),
]
LISTS = [
    ("민법 제750조, 제751조 및 제760조", "민법 제750조; 민법 제751조; 민법 제760조"),
    ("민법 제750조, 상법 제401조, 제402조", "민법 제750조; 상법 제401조; 상법 제402조"),
    ("형법 제347조 제1항, 제30조", "형법 제347조 제1항; 형법 제30조"),
    ("민법 제23조 제1, 2항", "민법 제23조 제1항; 민법 제23조 제2항"),
    ("민법 제2조 제1항 제1호, 제3호, 제2항", "민법 제2조 제1항 제1호; 민법 제2조 제1항 제3호; 민법 제2조 제2항"),
    ("민법 제3조(정의), 제5조(효력)", "민법 제3조; 민법 제5조"),
    *(
        (f"민법 {form}", "민법 제33조; 민법 제35조")
        for form in (
            "제33조 내지 제35조",
            "제33조부터 제35조까지",
            "제33~35조",
            "§§33-35",
            "제33-35조",
            "제33조-제35조",
        )
    ),
    ("민법 제4조의2 내지 5", "민법 제4조의2; 민법 제4조의5"),
    ("민법 제2조 제1호 가목부터 라목까지", "민법 제2조 제1호 가목; 민법 제2조 제1호 라목"),
    ("민법 제750조, 3조 원의 손해", "민법 제750조"),
]
ENGLISH = [
    ("Articles 750 and 751 of the Civil Act", "민법 제750조; 민법 제751조"),
    ("Art. 23(1)2 of the Labor Standards Act", "근로기준법 제23조 제1항 제2호"),
    ("Article 2, Paragraph 3 of the Civil Act", "민법 제2조 제3항"),
    ("Article 6 of the Labor Standards Act Enforcement Decree", "근로기준법 시행령 제6조"),
    ("Article 6 of the Enforcement Decree of the Labor Standards Act", "근로기준법 시행령 제6조"),
    ("Under the Civil Act, Article 750 applies. Article 5 of this Agreement", "민법 제750조"),
    ("Article 750 of the Civil Code", "~민법 제750조"),
    ("Article 823 of the German Civil Code", "~?German Civil Code 제823조"),
    ("Supreme Court Decision 2013Da12345 Decided October 30, 2018", "대법원 2013다12345 2018-10-30"),
]


@pytest.mark.parametrize(("text", "expected"), [*NAMES, *OUTSIDE, *NUMBERS, *LISTS, *ENGLISH])
def test_forms(refs, text, expected):
    assert refs(text) == expected


def on(event, *, of_law=False):
    return DatedEvent(WrittenDate(2020, 7, 31), event, of_law)


@pytest.mark.parametrize(
    ("text", "field", "expected"),
    [
        ("민법 제750조(가상의 제목)", "title", "가상의 제목"),
        ("민법 제750조【가상의 제목】", "title", "가상의 제목"),
        ("민법 제109조(가상, 임의의 의사표시)", "title", "가상, 임의의 의사표시"),
        ("민법 제750조\n(가상의 제목)에 따라", "title", "가상의 제목"),
        ("민법 제750조\n[판례]\n내용", "title", None),
        ("민법 제750조(이하 ‘이 사건 조항’이라 한다)", "title", None),
        ("상법 제23조(「민법」의 준용)", "title", "「민법」의 준용"),
        ("상법 제1조(참고인의 진술)", "title", "참고인의 진술"),
        ("제750조(민법)", "title", None),
        ("형법 제355조 제1항(횡령의 점)", "title", None),
        ("형법 제355조 제1항(횡령의 점)", "label", "횡령의 점"),
        (
            "민법 제2조(2020. 7. 31. 신설, 2021년 시행)",
            "events",
            (on("신설"), DatedEvent(WrittenDate(2021, 0, 0), "시행")),
        ),
        ("민법 제2조(가상의 제목) 제1항 <개정 2020.7.31., 2020.7.31.>", "events", (on("개정"), on("개정"))),
        ("민법[시행 2020. 7. 31.] 제2조", "events", (on("시행", of_law=True),)),
        ("민법 제2조(2020. 7. 31. 체결한 계약)", "events", ()),
        ("민법 제2조(2018. 3. 20. 법률 제100호)", "version", VersionClaim(Act(date(2018, 3, 20), "법률", "100"))),
        ("민법 제2조 단서", "sentence_part", "단서"),
        ("민법 제2조 제1항 제2문", "sentence_part", "제2문"),
        ("민법 제2조 각 호", "sentence_part", "각 호"),
        ("민법 제2조 각 호 외의 부분", "sentence_part", "각 호 외의 부분"),
        ("인공지능 개인정보 보호법 제15조", "unexplained", "인공지능"),
        ("민법 부칙(2018. 3. 20.) 제1조", "addendum_of", Act(date(2018, 3, 20))),
        ("법률 제100호 민법 부칙 제3조", "addendum_of", Act(None, "법률", "100")),
    ],
)
def test_fields(read, text, field, expected):
    (citation,) = read(text)
    assert getattr(citation, field) == expected


def act(action, number="100"):
    return Act(date(2018, 3, 20), "법률", number, action)


ACT = "2018. 3. 20. 법률 제100호"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (f"구 민법({ACT}로 개정되기 전의 것)", VersionClaim(before=act("개정"))),
        (f"구 민법({ACT}로 전부 개정되기 전의 것)", VersionClaim(before=act("전부개정"))),
        (f"구 민법({ACT}로 폐지)", VersionClaim(before=act("폐지"))),
        (f"구 민법({ACT}로 삭제)", VersionClaim(before=act(None))),
        (f"민법({ACT}로 제정된 것)", VersionClaim(after=act("제정"))),
        (
            f"구 민법({ACT}로 개정되고, 2018. 3. 20. 법률 제101호로 개정되기 전의 것)",
            VersionClaim(act("개정"), act("개정", "101")),
        ),
        (f"{ACT}로 개정되기 전의 민법", VersionClaim(before=act("개정"))),
        (f"{ACT}로 개정된 「민법」", VersionClaim(after=act("개정"))),
        ("2018. 3. 20. 제정된 민법", VersionClaim(after=Act(date(2018, 3, 20), action="제정"))),
        (
            "구 민법(2018. 2. 30. 법률 제100호로 개정되기 전의 것)",
            VersionClaim(before=Act(None, "법률", "100", "개정", "2018. 2. 30.")),
        ),
        *(
            (name, VersionClaim())
            for name in (
                "구 민법",
                "구민법",
                "(구) 민법",
                "舊 민법",
                "개정 전 민법",
                "행위 당시의 형법",
                "유신헌법",
                "1980년 헌법",
            )
        ),
        *((name, None) for name in ("구강보건법", "연구 민법", "현행 민법", "최근 개정된 민법")),
    ],
)
def test_versions(read, name, expected):
    (citation,) = read(f"{name} 제5조")
    assert citation.law
    assert citation.version == expected


def test_a_span_covers_the_citation_alone(read):
    text = "근거는 구 「민법」 제750조(가상의 제목) 제1항 단서, 제751조이고, 같은 법 제5조도 본다."
    assert [text[slice(*each.span)] for each in read(text)] == [
        "구 「민법」 제750조(가상의 제목) 제1항 단서",
        "제751조",
        "같은 법 제5조",
    ]
    assert [each.basis for each in read(text)] == [Basis.STATED, Basis.INHERITED, Basis.INHERITED]


def test_there_is_no_cap_on_citations(read):
    assert len(read(", ".join(f"민법 제{number}조" for number in range(1, 3001)))) == 3000


def test_a_ref_is_exactly_one_certain_source(names):
    assert str(read_ref("민법 766조 1항", names)) == "민법 제766조 제1항"
    for text in ("민법 제1조, 제2조", "인공지능 개인정보 보호법 제15조", "제1조", "점심"):
        assert read_ref(text, names) is None


def test_aliases_are_given_with_their_laws(names):
    text = "근로기준법(이하 ‘노동 기본법’이라 한다)과 가상법(이하 ‘가법’이라 한다)"
    assert read_aliases(text, names) == {"노동기본법": "근로기준법"}

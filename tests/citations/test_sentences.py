import pytest

from wonjang.citations.appeals import read_appeals
from wonjang.citations.sentences import sentence_spans


@pytest.mark.parametrize(
    "sentences",
    [
        ["배상한다(대법원 2018. 10. 30. 선고 2013다1 판결 참조). ", "다음 문장이다."],
        ["법은 “가를 한다. 나를 한다.”라고 정한다. ", "맞는가?"],
        ["배상한다. (민법 제2조)\n", "다음 문장이다."],
        ["가. 첫째 항목이다.\n", "나. 둘째 항목이다."],
        ["## 제목\n", "- 첫째\n", "- 둘째"],
        ["쪽의 끝에서 줄이 바뀌었을 뿐인 긴 문장은 여기에서 끝나지 않고 다음\n줄로 이어진다."],
        ["닫히지 않은 괄호(가 있다. ", "그래도 나뉜다."],
    ],
)
def test_sentences(sentences):
    text = "".join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text)] == [each.strip() for each in sentences]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("판례에 따르면 배상해야 한다.", ["판례에 따르면"]),
        ("관련 법령상 허용된다.", ["관련 법령상"]),
        ("판례에 따르면 배상해야 한다(민법 제2조).", ["판례에 따르면"]),
        ("판례에 따르면 배상해야 한다(대법원 2013다12345 판결).", []),
        ("위 판례에 따르면 배상해야 한다.", []),
        ("민법에 따르면 배상해야 한다.", []),
    ],
)
def test_appeals_to_authority_without_a_citation(read, text, expected):
    assert [text[start:end] for start, end in read_appeals(text, read(text))] == expected

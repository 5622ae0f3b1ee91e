"""Whatever the text: no crash, no hang, and spans in order inside it."""

import random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wonjang.citations.appeals import read_appeals
from wonjang.citations.sentences import sentence_spans

WORDS = """민법 근로기준법 가상법 법 시행령 시행규칙 같은 동법 이 위 구 독일 헌법 계약 정관 규정 조례 에 관한 법률
제 조 항 호 목 의 은 가 나 및 내지 부터 까지 단서 본문 각 외의 부분 부칙 별표 별지 서식 이하 같다 이라 한다
개정되기 전의 것 개정된 폐지 로 대법원 헌재 서울고법 지원 선고 자 판결 결정 전원합의체 다 도 헌바 가합 병합
사건 원고 선고일: 법원: 판례에 따르면 0 1 2 13 750 2018 99999 2018.10.30. 제1조 제2조 제3항 제1호 2013다123
§ §§ ① Ⅰ ( ) [ ] 「 」 ‘ ’ “ ” " ' < > 【 】 , . ㆍ · ~ - / | : * ** _ ` # ](http://a) [^1] ○ XX
第 條 七 百 칠 백 ７ ٣ ² 𝟕 Article Act Civil of the and 2013Da1 (1) (이하 ‘법’이라 한다) (상법)"""
ODDITIES = [
    "\n",
    "\n\n",
    "\r\n",
    "\u200b",
    "\u1106\u1175\u11ab",
    "\uf9dd",
    "\x00",
    "\U0001f600",
    "\n제1조(",
    "\n제2조 ",
]
PIECES = [*WORDS.split(), *ODDITIES, *[" "] * 40]


def assert_sound(read, text):
    citations = read(text)
    spans = [citation.span for citation in citations]
    assert [start for start, _ in spans] == sorted(start for start, _ in spans), text
    for start, end in (*spans, *sentence_spans(text), *read_appeals(text, citations)):
        assert 0 <= start < end <= len(text), text
    msgspec.json.encode([(citation, str(citation.ref)) for citation in citations])


@pytest.mark.parametrize("seed", range(4))
def test_jumbled_pieces_of_citations(read, seed):
    chance = random.Random(seed)
    for _ in range(1500):
        assert_sound(read, "".join(chance.choices(PIECES, k=chance.randint(1, 40))))


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_any_characters(read, text):
    assert_sound(read, text)


@pytest.mark.parametrize("unit", ["가", "1", "1, ", "부칙", "(", "제1조(", "이하 ‘", "“제1조 ", "1\n", "법 ", "Aa "])
def test_one_piece_many_times(read, unit):
    assert_sound(read, f"민법 제1조 {unit * 5000} Article 1 제2조")

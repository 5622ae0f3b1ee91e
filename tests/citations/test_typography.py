"""Text as people type or paste it reads as the clean text does, with spans in the original."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

CLEAN = (
    "피고는 구 근로기준법(2018. 3. 20. 법률 제15000호로 개정되기 전의 것) 제56조의12 제1항 단서, 같은 법 시행령 제16조와 "
    "「아동ㆍ청소년의 성보호에 관한 법률」 제102조를 어겼다(대법원 2018. 10. 30. 선고 2013다12345, 12352 전원합의체 판결 참조)."
)
RETYPINGS = {
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "full-width": lambda text: text.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}),
    "zero-width": "\u200b".join,
    "non-breaking": lambda text: text.replace(" ", "\xa0"),
    "double spaces": lambda text: text.replace(" ", "  "),
    "a word a line": lambda text: text.replace(" ", "\r\n"),
    "bold": lambda text: " ".join(f"**{word}**" for word in text.split()),
    "half-width corners": lambda text: text.replace("「", "｢").replace("」", "｣"),
    **{f"dot {dot}": lambda text, dot=dot: text.replace("ㆍ", dot) for dot in "·‧•・･∙⋅"},
}


@pytest.fixture(scope="module")
def meaning(read):
    def of(text):
        placeless = (replace(each, span=(0, 0)) for each in read(text))
        return [replace(each, written_law="") if hasattr(each, "law") else each for each in placeless]

    return of


def test_the_clean_text(refs):
    assert refs(CLEAN) == (
        "근로기준법 제56조의12 제1항; 근로기준법 시행령 제16조; 아동ㆍ청소년의 성보호에 관한 법률 제102조; "
        "대법원 2013다12345,2013다12352 2018-10-30"
    )


@pytest.mark.parametrize("retype", RETYPINGS.values(), ids=RETYPINGS)
def test_retyped_text_reads_the_same(read, meaning, retype):
    text = retype(CLEAN)
    assert meaning(text) == meaning(CLEAN)
    for citation, clean in zip(read(text), read(CLEAN), strict=True):
        assert text[slice(*citation.span)].strip("*") == retype(CLEAN[slice(*clean.span)]).strip("*")


def test_a_line_may_end_anywhere(meaning):
    wrapped = (f"{CLEAN[:at]}\n{CLEAN[at:]}" for at in range(len(CLEAN)))
    assert [text for text in wrapped if meaning(text) != meaning(CLEAN)] == []


@given(st.lists(st.tuples(st.integers(0, len(CLEAN)), st.sampled_from("\u00ad\u200b\u200d\u202c\u2060\ufeff"))))
def test_invisible_characters_change_nothing(meaning, insertions):
    text = CLEAN
    for at, character in insertions:
        text = text[:at] + character + text[at:]
    assert meaning(text) == meaning(CLEAN)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("앞 民法 第750條 第1項 뒤", "民法 第750條 第1項"),
        ("앞 民法 第七百五十條 ① 뒤", "民法 第七百五十條 ①"),
        ("앞 민법 제칠백오십조 제일항 뒤", "민법 제칠백오십조 제일항"),
        ("앞 민법 제 7 5 0 조 제 1 항 뒤", "민법 제 7 5 0 조 제 1 항"),
        ("앞 [민법 제750조 제1항](https://example.com/형법/제1조) 뒤", "민법 제750조 제1항"),
        ("앞 <b>민법</b>&nbsp;제750조[^1] 제1항 뒤", "민법</b>&nbsp;제750조[^1] 제1항"),
        *(
            (f"앞 {left}민법{right} 제750조 제1항", f"{left}민법{right} 제750조 제1항")
            for left, right in ("『』", "‘’", '""', "<>", "[]")
        ),
    ],
)
def test_other_spellings(read, text, written):
    (citation,) = read(text)
    assert (str(citation.ref), text[slice(*citation.span)]) == ("민법 제750조 제1항", written)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("대법원 2013다12345\n2. 판결의 내용", "대법원 2013다12345"),
        ("대법원 2013다12345\n3\n판결", "대법원 2013다12345"),
        ("대법원 2013다123\n2014다45 판결", "대법원 2013다123; 대법원 2014다45"),
        ("민법 제839조의2\n3년이 지나면", "민법 제839조의2"),
    ],
)
def test_a_number_on_the_next_line_stays_there(refs, text, expected):
    assert refs(text) == expected

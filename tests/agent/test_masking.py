import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wonjang.agent.masking import Mask, introduced_names


@pytest.mark.parametrize(
    "private",
    [
        "900101-1234567",
        "900101–1******",
        "9001011234567",
        "900101 - 2234567",
        "９００１０１－１２３４５６７",
        "010-1234-5678",
        "01012345678",
        "(02) 123-4567",
        "010.1234.5678",
        "+82 10 1234 5678",
        "110-234-567890",
        "1234 5678 9012 3456",
        "kim.a+law@mail.example",
    ],
)
def test_an_identifier_is_hidden_whole(private):
    hidden = Mask().hide(f"번호는 {private}입니다")
    assert hidden.startswith("번호는 [")
    assert hidden.endswith("1]입니다")


@pytest.mark.parametrize(
    "public",
    [
        "2018다900303, 900310",
        "2021-03-01",
        "2021. 3. 1.",
        "1,500,000,000원",
        "1500000000원",
        "제839조의2",
        "법률 제17470호",
    ],
)
def test_the_figures_of_law_are_left_alone(public):
    assert Mask().hide(public) == public


@pytest.mark.parametrize("written", ["가나다는", "가 나 다", unicodedata.normalize("NFD", "가나다")])
def test_a_name_is_hidden_however_it_is_typed(written):
    assert Mask(["가나다"]).hide(written).startswith("[이름1]")


def test_a_contract_introduces_its_parties():
    assert introduced_names("임대인 : 가나다\n임차인: (주)라마바\n임대인은 을에게") == ("가나다", "라마바")


@given(
    st.lists(st.sampled_from(["가나다", "가 나 다", "010-1234-5678", "a@b.example", " ", "는", "3", "-"])).map("".join)
)
def test_what_is_hidden_comes_back(text):
    mask = Mask(["가나다"])
    assert mask.restore(mask.hide(text)) == text


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("집주인 가나다 씨와 라마바씨가", ("가나다", "라마바")),
        ("고소인 가나다(900101-1234567)는", ("가나다",)),
        ("임차인(900101-1234567)과 옆집 아저씨의 마음씨", ()),
    ],
)
def test_a_name_is_known_by_what_follows_it(text, names):
    assert introduced_names(text) == names

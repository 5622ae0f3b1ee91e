from tests.documents.files import pdf, printed
from wonjang.documents.reading import read_document


def text_of(*pages):
    return read_document(pdf(*pages), "가상.pdf").text


def test_a_header_stored_after_the_body_does_not_split_a_citation():
    header = printed("가상 법률사무소", top=800)
    assert (
        text_of(printed("가상법 제") + header, printed("3조 참조") + header) == "가상 법률사무소\n가상법 제\n3조 참조\n"
    )


def test_a_footnote_that_repeats_is_not_taken_for_a_footer():
    pages = [printed(f"본문 {n}") + printed(f"{n}) 가상법 제3조", f"- {n} -", top=80) for n in (1, 2)]
    assert text_of(*pages) == "본문 1\n1) 가상법 제3조\n본문 2\n2) 가상법 제3조\n"

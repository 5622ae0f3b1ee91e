from io import BytesIO
from zipfile import ZipFile

import docx as python_docx
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from tests.documents.files import docx, paragraph, run
from wonjang.documents.docx_review import Comment, with_comments, with_tracked_changes
from wonjang.documents.reading import read_document

TEXT = "앞 가상법 제12조는\t3년이다"
FILE = docx(
    paragraph(
        run("앞 가상법 제1", "b"),
        f'<w:ins w:id="7" w:author="갑">{run("2조")}</w:ins>',
        "<w:r><w:t>는</w:t><w:tab/><w:t>3년이다</w:t></w:r>",
    ),
    picture=b"picture",
)
SPANS = st.tuples(st.integers(0, len(TEXT)), st.integers(0, len(TEXT))).map(sorted).map(tuple)


def text_of(data):
    return read_document(data, "가상.docx").text


def part(data, name="document"):
    return etree.fromstring(ZipFile(BytesIO(data)).read(f"word/{name}.xml"))


def commented(root):
    """The words between the ends of the only comment's range."""
    nodes = list(root.iter("{*}t", "{*}commentRangeStart", "{*}commentRangeEnd"))
    start, end = (at for at, node in enumerate(nodes) if node.text is None)
    return "".join(node.text for node in nodes[start + 1 : end])


@given(SPANS.filter(lambda span: TEXT[slice(*span)].strip("\t")))
def test_a_comment_covers_exactly_its_span_and_changes_no_text(span):
    copy = with_comments(FILE, [Comment(span, ("메모",))])
    assert commented(part(copy)) == TEXT[slice(*span)].replace("\t", "")
    assert text_of(copy) == f"{TEXT}\n"


def test_formatting_pictures_and_earlier_comments_are_kept():
    first = with_comments(FILE, [Comment((2, 5), ("먼저",))])
    copy = with_comments(first, [Comment((3, 10), ("<w:p>&\x00", "둘째 줄"))])
    opened = python_docx.Document(BytesIO(copy))
    assert [comment.text for comment in opened.comments] == ["먼저", "<w:p>& \n둘째 줄"]
    assert len({comment.comment_id for comment in opened.comments} - {7}) == 2
    assert "".join(each.text for each in opened.paragraphs[0].runs if each.bold) == "앞 가상법 제1"
    assert ZipFile(BytesIO(copy)).read("word/media/image1.png") == b"picture"


def test_a_citation_in_a_footnote_is_commented_there():
    note = f'<w:footnote w:id="2">{paragraph(run("가상법 제1조"))}</w:footnote>'
    data = docx(paragraph(run("준다."), '<w:r><w:footnoteReference w:id="2"/></w:r>'), footnotes=note)
    assert commented(part(with_comments(data, [Comment((4, 11), ("메모",))]), "footnotes")) == "가상법 제1조"


@given(
    SPANS.filter(lambda span: span[1] and "\t" not in TEXT[max(span[0] - 1, 0) : span[1]]),
    st.sampled_from(["", "새 말"]),
)
def test_a_tracked_change_can_be_accepted_or_rejected(span, words):
    copy = with_tracked_changes(FILE, [(span, words)])
    assert text_of(copy) == f"{TEXT[: span[0]]}{words}{TEXT[span[1] :]}\n"
    root = part(copy)
    assert "".join(root.itertext()).replace("새 말", "") == TEXT.replace("\t", "")
    assert not root.findall(".//{*}ins//{*}ins")

"""A memo as a Word document or a Markdown file."""

import io
from pathlib import Path

from wonjang.agent.answer import Answer
from wonjang.agent.memo_layout import Block, Table, lay_out
from wonjang.errors import InputError, PermissionDeniedError
from wonjang.substrate.decisions import State

FONT = "맑은 고딕"
_STYLES = {
    "title": "Title",
    "heading": "Heading 1",
    "paragraph": "Normal",
    "source": "Heading 3",
    "quote": "Quote",
    "item": "List Bullet",
}


def require_writable(path: Path) -> None:
    """Asked before the work is done, which can take minutes."""
    if path.suffix.lower() not in (".md", ".docx"):
        raise InputError(f"메모는 .md 또는 .docx로 저장합니다: {path}")
    if path.exists():
        raise InputError(f"이미 있는 파일은 덮어쓰지 않습니다: {path}")
    if not path.parent.is_dir():
        raise InputError(f"폴더가 없습니다: {path.parent}")


def save_memo(memo: Answer, path: str | Path) -> None:
    require_writable(path := Path(path))
    if memo.withheld:
        raise PermissionDeniedError(
            f"승인 전에는 볼 수 없는 메모여서 저장하지 않았습니다(결정 번호 {memo.decision_id})."
        )
    data = to_docx(memo) if path.suffix.lower() == ".docx" else f"{memo.answer}\n".encode()
    with path.open("xb") as stream:
        stream.write(data)


def to_docx(memo: Answer) -> bytes:
    """The label is in the page header, so that no page of a draft can pass for a reviewed one."""
    import docx
    from docx.oxml.ns import qn

    from wonjang.documents.docx_review import NOT_IN_XML

    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    for name in _STYLES.values():
        style = document.styles[name]
        style.font.italic = False
        fonts = style.element.get_or_add_rPr().get_or_add_rFonts()
        fonts.attrib.clear()
        fonts.attrib.update({qn(f"w:{script}"): FONT for script in ("ascii", "hAnsi", "eastAsia")})
    document.styles["Quote"].paragraph_format.left_indent = docx.shared.Mm(8)
    marks = [memo.sample and "가상 자료", memo.state != State.APPLIED and memo.label, f"결정 번호 {memo.decision_id}"]
    document.sections[0].header.paragraphs[0].text = " · ".join(mark for mark in marks if mark)
    for block in lay_out(memo):
        if isinstance(block, Block):
            document.add_paragraph(block.text.translate(NOT_IN_XML), _STYLES[block.kind])
        elif isinstance(block, Table):
            table = document.add_table(0, len(block.rows[0]), "Table Grid")
            for row in block.rows:
                for cell, words in zip(table.add_row().cells, row, strict=True):
                    cell.paragraphs[0].add_run(words.translate(NOT_IN_XML)).bold = row is block.rows[0]
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()

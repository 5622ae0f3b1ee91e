"""How large a document may be. Each limit is far above a real brief, and is tested before the work that it bounds."""

from typing import BinaryIO

from wonjang.errors import LimitError

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 100 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_CHARACTERS = 25_000_000
MAX_PDF_PAGES = 5_000


def read_within_limit(stream: BinaryIO) -> bytes:
    """Stops one byte past the limit, so that `require_file_size` refuses an endless stream too."""
    return stream.read(MAX_FILE_BYTES + 1)


def require_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise LimitError(f"파일이 한도인 {MAX_FILE_BYTES // MEGABYTE}MB보다 큽니다. 나누어서 넣어 주세요.")


def require_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise LimitError(
            f"압축을 푼 크기가 한도인 {MAX_UNPACKED_BYTES // MEGABYTE}MB를 넘습니다. 나누어서 넣어 주세요."
        )


def require_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise LimitError(f"본문이 한도인 {MAX_CHARACTERS:,}자를 넘습니다. 나누어서 넣어 주세요.")


def require_page_count(pages: int) -> None:
    if pages > MAX_PDF_PAGES:
        raise LimitError(f"PDF가 {pages:,}쪽으로, 한도인 {MAX_PDF_PAGES:,}쪽을 넘습니다. 나누어서 넣어 주세요.")

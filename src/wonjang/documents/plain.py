"""Bytes to text, for every text file that wonjang reads."""

from math import inf

from charset_normalizer import from_bytes

from wonjang.errors import DocumentError

# In order of preference: a few syllables of UTF-8, such as "본다", are valid CP949 too.
SAVED_BY_KOREAN_WINDOWS = ("utf_8", "cp949", "utf_16")


def decode_text(data: bytes) -> str:
    """The characters as saved, less a byte order mark. Line ends and Unicode form are left alone."""
    # No threshold: a short text, or one full of ○○○ and ①, looks like noise to the default one and would be refused.
    matches = from_bytes(data, cp_isolation=list(SAVED_BY_KOREAN_WINDOWS), threshold=inf, preemptive_behaviour=False)
    if not matches:
        raise DocumentError(
            "글자를 읽을 수 없습니다. UTF-8, UTF-16 또는 CP949(ANSI)로 저장한 텍스트 파일이어야 합니다."
        )
    return str(min(matches, key=lambda match: SAVED_BY_KOREAN_WINDOWS.index(match.encoding)))

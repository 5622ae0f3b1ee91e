"""Comparing wording, in any language."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile
from operator import add

_PLAIN = dict(zip("‘’“”ㆍ‧・∙", "''\"\"····", strict=True))
_TYPESET = re.compile(f"[{''.join(_PLAIN)}]")


@lru_cache(256)  # a review compares the same few passages many times
def squeeze(text: str) -> str:
    """Spacing, composed forms and the shape of quotation marks and dots are lost in copying, so none of them counts."""
    return _TYPESET.sub(lambda mark: _PLAIN[mark[0]], "".join(unicodedata.normalize("NFC", text).split()))


def bigrams(text: str) -> frozenset[str]:
    letters = squeeze(text).casefold()
    return frozenset(map(add, letters, letters[1:]))


def share_found(wanted: frozenset[str], text: str) -> float:
    """How much of `wanted` occurs in `text`, from 0 to 1."""
    letters = squeeze(text).casefold()
    return sum(pair in letters for pair in wanted) / len(wanted) if wanted else 0.0


def estimate_tokens(text: str) -> int:
    """Three bytes a token: about one Hangul syllable, or a short English word."""
    return len(text.encode(errors="replace")) // 3 + 1


def shared_opening(texts: Iterable[str]) -> str:
    """The whole words that all of the texts begin with."""
    columns = zip(*(text.split(" ") for text in texts), strict=False)
    return " ".join(words[0] for words in takewhile(lambda words: len(set(words)) == 1, columns))

"""What is sent of a name that the corpus does not know.

Such a name is cut out of the user's sentence, so its first words may be a client's name, as in 홍길동 가상호수법 or
한빛상사 보안지침. The service matches by substring, so its last words are enough, and the rest is compared here.
"""

import re
from collections.abc import Iterable, Sequence

from wonjang.citations.names import name_key
from wonjang.corpus.lawgokr.replies import Node

# Alone these match most of the list, and no private body issues one. The word before them comes along.
_TOO_COMMON = re.compile(
    r"관한|위한|대한|등에|등의|법|법률|시행령|시행규칙|특별법|특례법|기본법|특별조치법|직제|고시|훈령|예규"
)


def last_words(name: str) -> str:
    words = name.split()
    first = len(words) - 1
    while first and (_TOO_COMMON.fullmatch(words[first]) or words[first - 1] in ("관한", "위한", "대한")):
        first -= 1
    return " ".join(words[first:])


def bearing(name: str, rows: Iterable[Node], fields: Sequence[str], *, exactly: bool) -> tuple[str, list[Node]]:
    """The rows with that name or, unless `exactly`, with the longest end of it that any has. Also that name."""
    words, rows = name.split(), list(rows)
    for first in range(1 if exactly else len(words)):
        end = " ".join(words[first:])
        if found := [row for row in rows if any(name_key(row.text(field)) == name_key(end) for field in fields)]:
            return end, found
    return name, []

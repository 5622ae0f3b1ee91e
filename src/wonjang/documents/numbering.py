"""The labels of automatically numbered paragraphs. Rules are often written so, and then store no 제1조 or ① at all."""

import re
from collections.abc import Callable

from msgspec import Struct

from wonjang.law.statutes import circled

MOST_LEVELS = 9
LEVEL_SLOT = re.compile(r"%([1-9])")  # 제%1조: the count at the first level
# Styles go by Word's names.
ALPHABETS = {
    "ganada": "가나다라마바사아자차카타파하",
    "chosung": "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ",
    "lowerLetter": "abcdefghijklmnopqrstuvwxyz",
    "upperLetter": "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "upperRoman": "ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩⅪⅫ",
    "lowerRoman": "ⅰⅱⅲⅳⅴⅵⅶⅷⅸⅹⅺⅻ",
}


class ListLevel(Struct, frozen=True):
    start: int
    style: str
    template: str

    def spell(self, count: int) -> str:
        if self.style.startswith("decimalEnclosedCircle"):
            return circled(count)
        alphabet = ALPHABETS.get(self.style, "")
        if not alphabet or (self.style.endswith("Roman") and count > len(alphabet)):
            return str(count)
        return alphabet[(count - 1) % len(alphabet)]


def count_and_label(
    counts: dict[int, int], depth: int, level: ListLevel, level_at: Callable[[int], ListLevel | None]
) -> str:
    """Moves `counts`, a list's latest number at each depth, on to a paragraph at `depth`."""
    counts[depth] = counts.get(depth, level.start - 1) + 1
    for deeper in [other for other in counts if other > depth]:
        del counts[deeper]
    # A level that was skipped has used up its first number: 4.1.1 is followed by 4.2.
    for above in range(min(depth, MOST_LEVELS)):
        if above not in counts:
            counts[above] = (level_at(above) or level).start

    def spell(slot: re.Match[str]) -> str:
        named = level_at(int(slot[1]) - 1) or level
        return named.spell(counts.get(int(slot[1]) - 1, named.start))

    return LEVEL_SLOT.sub(spell, level.template) + " "

"""Word's automatic numbering."""

from functools import partial

from lxml.etree import _Element

from wonjang.documents.numbering import ListLevel, count_and_label


class Numbering:
    """Counts as it goes, so it must see each paragraph once, in order."""

    def __init__(self, numbering: _Element | None, styles: _Element | None, namespace: str) -> None:
        self._w = namespace
        self._lists = self._by_id(numbering, "num", "numId")
        self._definitions = self._by_id(numbering, "abstractNum", "abstractNumId")
        self._styles = self._by_id(styles, "style", "styleId")
        self._counts: dict[str, dict[int, int]] = {}  # lists of one definition count on from each other
        self._started: set[tuple[str, int]] = set()

    def next_label(self, paragraph: _Element) -> str:
        list_id, depth = self._place_of(paragraph)
        if list_id not in self._lists:
            return ""
        level = self._level(list_id, depth)
        if level is None or level.style == "bullet":
            return ""
        counts = self._counts.setdefault(self._value(self._lists[list_id], "abstractNumId"), {})
        restart = self._value(self._child(self._lists[list_id], "lvlOverride", depth), "startOverride")
        if restart.isdecimal() and (list_id, depth) not in self._started:
            counts[depth] = int(restart) - 1
        self._started.add((list_id, depth))
        return count_and_label(counts, depth, level, partial(self._level, list_id))

    def _place_of(self, paragraph: _Element) -> tuple[str, int]:
        """The paragraph's own list and depth, or else those of its style or of a style that it is based on."""
        holders = [paragraph]
        style = self._styles.get(self._value(paragraph, "pPr", "pStyle"))
        while style is not None and style not in holders:
            holders.append(style)
            style = self._styles.get(self._value(style, "basedOn"))
        list_id, depth = (
            next(filter(None, (self._value(holder, "pPr", "numPr", field) for holder in holders)), "")
            for field in ("numId", "ilvl")
        )
        return list_id, int(depth) if depth.isdecimal() else 0

    def _level(self, list_id: str, depth: int) -> ListLevel | None:
        level = self._child(self._child(self._lists[list_id], "lvlOverride", depth), "lvl", depth)
        if level is None:
            level = self._child(self._definitions.get(self._value(self._lists[list_id], "abstractNumId")), "lvl", depth)
        if level is None:
            return None
        start = self._value(level, "start")
        return ListLevel(
            int(start) if start.isdecimal() else 1, self._value(level, "numFmt"), self._value(level, "lvlText")
        )

    def _by_id(self, root: _Element | None, name: str, attribute: str) -> dict[str, _Element]:
        return {} if root is None else {e.get(self._w + attribute, ""): e for e in root.iterchildren(self._w + name)}

    def _child(self, parent: _Element | None, name: str, depth: int) -> _Element | None:
        return None if parent is None else parent.find(f"{self._w}{name}[@{self._w}ilvl='{depth}']")

    def _value(self, element: _Element | None, *path: str) -> str:
        for name in path:
            element = None if element is None else next(element.iterchildren(self._w + name), None)
        return "" if element is None else element.get(f"{self._w}val", "")

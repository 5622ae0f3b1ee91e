"""Which instrument a phrase names: a known law, an alias, one named before, an unknown one, or a private document."""

import re
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from wonjang.citations import instruments
from wonjang.citations.forms import Basis, Origin, VersionClaim
from wonjang.citations.instruments import GENERIC_DECREES, GENERIC_LAWS, GENERIC_OTHERS, OLD_MARKS, POINTERS
from wonjang.citations.names import LawNames, name_key
from wonjang.citations.phrases import LONGEST_NAME, Phrase, words_of
from wonjang.citations.short_names import SHORTHAND
from wonjang.citations.versions import SOME_EARLIER, read_version, version_before

_GENERIC = GENERIC_LAWS | GENERIC_DECREES | GENERIC_OTHERS
_GLUED_POINTER = re.compile(r"(?:.*[은는을를및와과])?(같은|동|본)(법률|법|영|령|규칙|규정|조례|고시|협약)")
_OLD_BEFORE = re.compile(
    r"(?:(?<![가-힣])(?:구|종전의?|옛|개정\s?이?전의?|당시의|당시\s시행되던|제정|제헌|유신)|\(구\))\s?[「‘]?\Z"
)
_OLD_CONSTITUTION = re.compile(r"(?:19\d\d년|제\d공화국|건국)\s?헌법\Z|(?:제헌|유신)\s?헌법\Z")
_BARE_NUMBER = re.compile(r"\s?(?:§|\d+조)")
_BREAK = re.compile(r",\s?|\n")
_GLUED_HEAD = re.compile(r"[가-힣]+\([A-Z]+\)\Z")  # 자유무역협정(FTA)관세법
_UNIVERSAL_NAMES = frozenset(["헌법", "민법", "형법", "상법", "민사소송법", "형사소송법", "특허법", "저작권법"])
_RULE_ENDINGS = ("규정", "세칙")
_ISSUED = re.compile(r"(?:훈령|고시|예규)(?:\s?제\s?\d|인?\s?「?\Z)")
_COLONIAL = ("의용", "조선")
_MOST_WORDS = 16
_LONGEST_SHARED_NAME = 9


class Mention(Struct):
    """An instrument as the text names it. `refers` is set where only the context can tell which one it is."""

    start: int
    written: str
    law: str | None = None
    basis: Basis = Basis.STATED
    origin: Origin = Origin.STATUTE
    version: VersionClaim | None = None
    unexplained: str | None = None
    private: bool = False
    refers: str | None = None  # the kind referred to: 법, 영, 규칙, 시행령 …
    pointer: str | None = None  # 같은, 위, 이 …
    suffix: str = ""
    quoted: bool = False

    @property
    def is_evident(self) -> bool:
        """Whether it names an instrument wherever it stands, and not only right before an article."""
        known = self.law or self.quoted or self.basis is Basis.INHERITED or self.origin is Origin.FOREIGN
        return bool(known) or instruments.is_telling(name_key(self.written))


class Vocabulary:
    """The known laws, and the names that this text has defined so far."""

    def __init__(self, text: str, names: LawNames) -> None:
        self._text = text
        self.names = names
        self.aliases: dict[str, Mention] = {}
        self._longest_alias = 0

    def define(self, alias: str, mention: Mention) -> None:
        key = name_key(alias)
        self.aliases[key] = mention
        self._longest_alias = max(self._longest_alias, len(key))

    def mention(self, phrase: Phrase) -> Mention | None:
        mention = self._odd(phrase) or self._known(phrase) or self._unknown(phrase)
        if mention is None:
            return None
        text = self._text
        if phrase.quote and not text[phrase.floor : mention.start].strip():
            mention.start = phrase.floor - 1
        if mention.law and mention.basis is not Basis.INHERITED and (foreign := self._as_foreign(mention)):
            return foreign
        if mention.basis is Basis.STATED and mention.written in _UNIVERSAL_NAMES and (country := self._topic(mention)):
            mention.unexplained, mention.basis = country, Basis.GUESSED
        old = _OLD_BEFORE.search(text, max(0, mention.start - 10), mention.start)
        if mention.written.endswith("헌법"):
            old = old or _OLD_CONSTITUTION.search(text, max(0, mention.start - 8), phrase.name_end)
        if old and not old[0].startswith("1987"):
            mention.start = old.start()
            mention.version = mention.version or SOME_EARLIER
        if act := version_before(text, mention.start):
            mention.start, mention.version = act
        if any(map(read_version, phrase.act_brackets)):
            mention.version = mention.version or SOME_EARLIER
        for bracket in phrase.brackets:
            mention.version = read_version(bracket) or mention.version
        return mention

    def _as_foreign(self, mention: Mention) -> Mention | None:
        """Other countries' basic laws bear the same names as Korea's."""
        lead = instruments.FOREIGN_LEAD.search(self._text, max(0, mention.start - 50), mention.start)
        if not lead or "대한민국" in mention.written or (lead["topic"] and len(mention.written) > _LONGEST_SHARED_NAME):
            return None
        start = lead.start() if len(lead[0]) < 12 else mention.start
        return Mention(start, f"{lead['country'].removesuffix('의')} {mention.written}", origin=Origin.FOREIGN)

    def _topic(self, mention: Mention) -> str | None:
        topic = instruments.FOREIGN_TOPIC.search(self._text, max(0, mention.start - 150), mention.start)
        return topic[1] if topic else None

    def subordinate(self, act: Mention, suffix: str) -> Mention:
        """The 시행령 or 시행규칙 of an Act. That of an old Act is old too, but has versions of its own."""
        law = self.names.find(name_key(act.law) + suffix) if act.law else None
        is_old = act.version is not None and (act.version.before is not None or act.version.after is None)
        return replace(act, law=law, written=f"{act.written} {suffix}", version=SOME_EARLIER if is_old else None)

    def _odd(self, phrase: Phrase) -> Mention | None:
        start = phrase.name_end
        key = self.names.odd_name_ending(self._text[max(0, start - LONGEST_NAME) : start] + phrase.suffix)
        if not key:
            return None
        for character in reversed(key.removesuffix(phrase.suffix)):
            start = self._text.rindex(character, 0, start)
        written = " ".join([*self._text[start : phrase.name_end].split(), *phrase.suffix.split()])
        return Mention(start, written, self.names.find(key))

    def _known(self, phrase: Phrase) -> Mention | None:
        """The longest name that begins at a word's edge."""
        suffix, key = phrase.suffix, ""
        found: tuple[int, Mention | str, bool] | None = None
        before = ""
        for start, word in words_of(self._text, phrase):
            key = word + key
            if found and not before:
                before = word
            whole = key + suffix
            if meant := self.aliases.get(whole) or self.names.find(whole):
                found, before = (start, meant, True), ""
            elif suffix and (meant := self.aliases.get(key) or self.names.find(key)):
                found, before = (start, meant, False), ""
            elif len(key) > max(2, self._longest_alias, self.names.longest_ending_like(key if found else whole)):
                break
        if not found:
            return None
        start, meant, is_whole = found
        written = " ".join(self._text[start : phrase.name_end].split())
        if isinstance(meant, Mention):
            if written in _GENERIC and (before in POINTERS or before.endswith(("관한", "위한"))):
                return None
            mention = replace(meant, start=start, written=written if meant.law else meant.written)
        else:
            mention = Mention(start, written, meant)
        if not is_whole:
            mention = self.subordinate(mention, suffix)
        elif suffix and mention.law:
            mention.written = f"{written} {suffix}"
        if self._text.endswith(")", 0, start) and (head := _GLUED_HEAD.search(self._text, max(0, start - 30), start)):
            mention.unexplained, mention.basis = head[0], Basis.GUESSED
        return self._qualified(mention, phrase, before) if before else mention

    def _qualified(self, mention: Mention, phrase: Phrase, before: str) -> Mention | None:
        """The word before a known name can make it another law's: 독일 민법, 인공지능 개인정보 보호법."""
        start = mention.start - len(before) - 1
        if self._text[mention.start - 1] not in " \n" or not self._text.startswith(before, start):
            return mention
        if instruments.FOREIGN_WORD.fullmatch(before):
            return Mention(start, f"{before} {mention.written}", origin=Origin.FOREIGN)
        if before in _COLONIAL:
            return Mention(start, f"{before} {mention.written}")
        if before in OLD_MARKS or mention.basis is not Basis.STATED:
            return mention
        if phrase.quote == "「" and before not in ("현행", "개정", "대한민국"):
            return None
        if self._text[mention.start - 1] == " " and self._is_bare_noun(before):
            mention.unexplained, mention.basis = before, Basis.GUESSED
        return mention

    def _is_bare_noun(self, word: str) -> bool:
        if instruments.is_surely_prose(word):
            return False
        return not instruments.is_prose(word) or self.names.begin_with(word)

    def _unknown(self, phrase: Phrase) -> Mention | None:
        spaced = list(islice(words_of(self._text, phrase), _MOST_WORDS))
        if mention := self._referring(phrase, spaced):
            return mention
        if not spaced:
            return None
        start, last = spaced[0]
        if phrase.adjacent and not phrase.suffix and (law := self._shorthand(last, start, phrase)):
            return Mention(start, last, law)
        if not phrase.quote and last[-1] in self.names.endings and (mention := self._glued(phrase, spaced)):
            return mention
        length = instruments.length_of_unknown_name([word for _, word in spaced])
        start = phrase.floor if phrase.quote else self._last_break(spaced[length - 1][0], start)
        written = " ".join([*self._text[start : phrase.name_end].split(), *phrase.suffix.split()])
        if written.startswith("구 "):
            start, written = start + 2, written[2:]
        key = name_key(written)
        in_this_case = self._text.endswith(
            ("이 사건 ", "피고 ", "원고 ", "회사 ", "회사의 ", "피고의 ", "원고의 "), 0, start
        )
        origin = instruments.origin_of(key)
        if key.endswith(_RULE_ENDINGS) and self._is_issued(phrase, start):
            return Mention(start, written, origin=Origin.ADMINISTRATIVE_RULE, quoted=bool(phrase.quote))
        if instruments.is_private(key) or (
            in_this_case and key.endswith(("협약", "협정", "규칙", "규정", "지침", "기준", "세칙"))
        ):
            return Mention(start, written, private=True)
        if phrase.quote == "「":
            origin = origin or Origin.STATUTE
        elif origin is None or (not phrase.suffix and instruments.is_ordinary_word(key)):
            return None
        country = next((pair for pair in spaced if pair[0] < start), None)
        if country and origin is Origin.STATUTE and instruments.FOREIGN_WORD.fullmatch(country[1]):
            return Mention(country[0], f"{country[1]} {written}", origin=Origin.FOREIGN)
        return Mention(start, written, origin=origin, quoted=bool(phrase.quote))

    def _is_issued(self, phrase: Phrase, start: int) -> bool:
        """An agency's 운영규정 is no company's: "국세청 훈령인 「…」", or "「…」(국세청훈령 제9호)"."""
        before = self._text[max(0, start - 8) : start]
        return any(map(_ISSUED.search, (before, *phrase.brackets)))

    def _last_break(self, start: int, end: int) -> int:
        """Nothing tells that an unknown name goes back beyond a comma or a line break."""
        breaks = [mark.end() for mark in _BREAK.finditer(self._text, start, end)]
        return breaks[-1] if breaks else start

    def _referring(self, phrase: Phrase, spaced: list[tuple[int, str]]) -> Mention | None:
        """같은 법, 동법 시행령, 법, or 시행령 alone."""
        start, last = spaced[0] if spaced else (phrase.name_end, "")
        earlier_start, earlier = spaced[1] if len(spaced) > 1 else (start, "")
        pointer: str | None = None
        if glued := _GLUED_POINTER.fullmatch(last):
            start, pointer, kind = start + glued.start(1), glued[1], glued[2]
        elif last in _GENERIC and earlier in POINTERS:
            start, pointer, kind = earlier_start, earlier, last
        elif phrase.suffix and last in POINTERS:
            pointer, kind = last, "법"
        elif last in _GENERIC and not phrase.quote and _stands_alone(last, earlier):
            kind = last
        elif phrase.suffix and not instruments.origin_of(last):
            start = self._text.index(phrase.suffix, phrase.name_end)
            if alias := self.aliases.get(phrase.suffix):
                return replace(alias, start=start, written=phrase.suffix)
            return Mention(start, phrase.suffix, refers="법", suffix=phrase.suffix)
        else:
            return None
        written = " ".join([*self._text[start : phrase.name_end].split(), *phrase.suffix.split()])
        version = SOME_EARLIER if kind in ("구법", "종전법") else None
        return Mention(start, written, version=version, refers=kind, pointer=pointer, suffix=phrase.suffix)

    def _shorthand(self, word: str, start: int, phrase: Phrase) -> str | None:
        """민 750조 and 소령 §89. Before 제, such a word is more likely prose: 계약 상 제3조."""
        if word not in SHORTHAND or not _BARE_NUMBER.match(self._text, phrase.end):
            return None
        if len(word) == 1 and self._text[max(0, start - 2) : start].strip().isalpha():
            return None
        return self.names.find(name_key(SHORTHAND[word]))

    def _glued(self, phrase: Phrase, spaced: list[tuple[int, str]]) -> Mention | None:
        """A known name with 구 or a particle stuck to its front. 난민법 and 이민법 must not pass for 민법."""
        key = ""
        for start, word in spaced:
            for cut in range(max(1, len(word) - 60), len(word)):
                lead = (self._text, start + max(0, cut - 8), start + cut)
                if self.names.find(word[cut:] + key) and instruments.GLUED_PROSE.fullmatch(*lead):
                    mention = self._known(replace(phrase, floor=start + cut))
                    if mention and word[cut - 1] == "구":
                        mention.start, mention.version = mention.start - 1, SOME_EARLIER
                    return mention
            key = word + key
            if len(key) > 2 and len(key) > self.names.longest_ending_like(key):
                break
        return None


def _stands_alone(generic: str, earlier: str) -> bool:
    if earlier.endswith(("관한", "위한", "대한")) and generic != "법":
        return False
    return generic not in ("규정", "기준") and (not earlier or instruments.is_prose(earlier))

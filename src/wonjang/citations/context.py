"""What a text has said so far: the aliases it defined, and the laws that 같은 법 or a bare article may mean."""

import re
from collections import deque
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from wonjang.citations import instruments
from wonjang.citations.forms import Basis, Origin, VersionClaim
from wonjang.citations.instruments import GENERIC_DECREES, GENERIC_LAWS
from wonjang.citations.mentions import Mention, Vocabulary
from wonjang.citations.names import SUBORDINATE_SUFFIXES, LawNames, name_key
from wonjang.citations.phrases import opening_of, phrase_ending_at
from wonjang.citations.places import Place
from wonjang.citations.versions import SOME_EARLIER

DEFINITION = re.compile(
    r"""(?:이하|다음부터|약칭)(?:에서는|에서|는)?[\s,:]{0,2}(?:[가-힣\s]{1,20}?(?=[‘“"'「]))?
    (?:[‘“"'「](?P<quoted>[^‘’“”"'「」()]{1,60})[’”"'」][^()\[\]]{0,80}
    |(?P<same>모두\s같다|같다|같음)\.?
    |(?P<bare>[가-힣\dㆍ\s]{1,40}?)(?:(?:이?라고?|으?로)\s?(?:만\s)?(?:약칭|줄여\s?|칭|통칭)?(?:한다|함|합니다|쓴다|부른다)\.?)?)\s?[)\]]""",
    re.VERBOSE,
)
# The end of a word that may name an instrument, with a bracket that belongs to it.
_NAME_END = re.compile(
    r"""(?:법률?|령|규칙|규정|조례|협약|조약|협정|계약서?|약관|정관|규약|약정서?|고시|지침|GDPR)[」’]?+
    (?=[^가-힣]|\Z|[은는이가을를의에과와상도만으로])(?!\s?시행[령규]|\s제?\d+호)""",
    re.VERBOSE,
)
_OWN_BRACKET = re.compile(r"\s?\((?:[^()]|\([^()]{0,80}\)){1,300}+\)")
_SENTENCE_END = re.compile(r"다[.)]\s|\n")
_FARTHEST = 3000  # an instrument named longer ago than this is no longer under discussion
_MOST_TRIED = 6


class Named(Struct):
    """An instrument that was named, and the place in it that was cited, if any."""

    mention: Mention
    end: int
    place: Place | None = None


class Context:
    def __init__(self, text: str, names: LawNames) -> None:
        self._text = text
        self.vocabulary = Vocabulary(text, names)
        self._named: deque[Named] = deque(maxlen=12)
        self._seen_to = 0
        # By law, and by whether it is written with 구: the version that 이하 같다 carries forward.
        self._carried: dict[tuple[str, bool], VersionClaim] = {}
        self._old_versions: dict[str, VersionClaim] = {}

    def remember(self, mention: Mention, end: int, place: Place | None = None) -> None:
        self._named.append(Named(mention, end, place))
        self._seen_to = max(self._seen_to, end)

    def define(self, definition: re.Match[str]) -> None:
        """Take in a bracket that matched `DEFINITION`."""
        text, end = self._text, definition.end()
        alias = " ".join((definition["quoted"] or definition["bare"] or "").split())
        key = name_key(alias)
        if alias and not (
            instruments.origin_of(key) or key in GENERIC_DECREES or key.endswith("규정") or key.isascii()
        ):
            return
        if opening_of(text, end - 1) < 0:
            return
        mention = self.vocabulary.mention(phrase_ending_at(text, end, 0))
        if mention is None:
            return
        mention = self.resolve(mention)
        if alias:
            basis = Basis.GUESSED if mention.basis is Basis.GUESSED else Basis.INHERITED
            self.vocabulary.define(alias, replace(mention, basis=basis))
        elif mention.law and mention.version:
            self._carried[mention.law, text.startswith("구", mention.start)] = mention.version

    def resolve(self, mention: Mention) -> Mention:
        """The mention with what the context adds: its law if it refers back, and a version named earlier."""
        if mention.refers:
            mention = self._referent(mention)
        law, version = mention.law, mention.version
        if law is None:
            return mention
        if version is None:
            if mention.basis is Basis.STATED and not self._text.endswith(("현행 ", "개정 "), 0, mention.start):
                mention.version = self._carried.get((law, False))
        elif version != SOME_EARLIER:
            self._old_versions[law] = version
        elif carried := self._carried.get((law, True)):
            mention.version = carried
        elif (earlier := self._old_versions.get(law)) and earlier.before:
            mention.version, mention.basis = earlier, Basis.GUESSED
        return mention

    def guess(self, position: int) -> Mention | None:
        """The instrument under discussion, for an article that names none."""
        found = self._antecedent(position, lambda _: True)
        return replace(found[0].mention, start=position, written="", basis=Basis.GUESSED) if found else None

    def last_place(self, position: int) -> tuple[Named, bool] | None:
        """What 같은 조 means, and whether there is no other reading."""
        return self._antecedent(position, lambda named: named.place is not None, look_between=False)

    def _referent(self, mention: Mention) -> Mention:
        kind = mention.refers or ""
        found = self._antecedent(mention.start, lambda named: _is_of_kind(named.mention, kind))
        if not found:
            private = kind in ("규정", "규칙", "협약", "협정", "기준", "세칙") and mention.pointer in ("이", "본")
            return replace(mention, refers=None, private=private, origin=instruments.origin_of(kind) or Origin.STATUTE)
        named, certain = found
        meant = named.mention
        if kind in GENERIC_LAWS:
            meant = self._act_of(meant)
        if mention.suffix:
            same = named.mention.written.endswith(mention.suffix) or (named.mention.law or "").endswith(mention.suffix)
            meant = named.mention if same else self.vocabulary.subordinate(meant, mention.suffix)
        certain = certain and mention.pointer in ("같은", "동", "위", "그") and meant.basis is not Basis.GUESSED
        is_new = kind in ("신법", "개정법", "개정법률", "현행법") or self._text.endswith("현행 ", 0, mention.start)
        version = None if is_new else meant.version
        if mention.version and not (mention.version == SOME_EARLIER and version and version.before):
            version = mention.version
        basis = Basis.INHERITED if certain else Basis.GUESSED
        return replace(meant, start=mention.start, written=mention.written, basis=basis, version=version)

    def _act_of(self, mention: Mention) -> Mention:
        """같은 법 after a decree is that decree's Act, in the version in which the Act was last cited."""
        name = mention.law or mention.written
        suffix = next((suffix for suffix in SUBORDINATE_SUFFIXES if name.endswith(suffix)), None)
        if not suffix:
            return mention
        law = self.vocabulary.names.find(name_key(name.removesuffix(suffix)))
        cited = next((named.mention for named in reversed(self._named) if law and named.mention.law == law), None)
        version = cited.version if cited else mention.version and SOME_EARLIER
        return replace(mention, law=law, version=version)

    def _antecedent(
        self, position: int, fits: Callable[[Named], bool], *, look_between: bool = True
    ) -> tuple[Named, bool] | None:
        """The last that fits. One inside a bracket or a quotation yields to one outside it in the same sentence."""
        if look_between:
            self._notice_names(position)
        enclosed: Named | None = None
        for named in reversed(self._named):
            if named.end > position or not fits(named):
                continue
            if position - named.end > _FARTHEST:
                break
            between = self._text[named.end : position]
            quoted = between.count("”") > between.count("“") or between.count("’") > between.count("‘")
            if quoted or between.count(")") > between.count("("):
                enclosed = enclosed or named
                continue
            if enclosed is None:
                return named, True
            if _same_source(named, enclosed, by_article=not look_between):
                return named, True
            in_quotation = "”" in self._text[enclosed.end : position] or "’" in self._text[enclosed.end : position]
            return (named if in_quotation or not _SENTENCE_END.search(between) else enclosed), False
        return (enclosed, True) if enclosed else None

    def _notice_names(self, position: int) -> None:
        """Remember the last instruments that were named without an article since the last citation."""
        text, floor = self._text, max(self._seen_to, position - _FARTHEST)
        self._seen_to = max(self._seen_to, position)
        noticed: list[Named] = []
        for ending in list(_NAME_END.finditer(text, floor, position))[: -_MOST_TRIED - 1 : -1]:
            bracket = _OWN_BRACKET.match(text, ending.end(), position)
            end = bracket.end() if bracket else ending.end()
            mention = self.vocabulary.mention(phrase_ending_at(text, end, floor))
            if mention and not mention.refers and _is_clearly_named(mention):
                noticed.append(Named(self.resolve(mention), end))
                if len(noticed) == 2:
                    break
        self._named.extend(reversed(noticed))


def _is_clearly_named(mention: Mention) -> bool:
    """With no article after it, 계약 or 세법 is an ordinary word."""
    if mention.private:
        return mention.written.endswith(("계약서", "약관", "정관", "규약", "취업규칙", "단체협약", "규정", "약정서"))
    return bool(mention.law) or len(mention.written) > 4 or mention.origin is Origin.FOREIGN


def _same_source(first: Named, second: Named, *, by_article: bool) -> bool:
    if by_article and first.place and second.place and first.place.article != second.place.article:
        return False
    return (first.mention.law or first.mention.written) == (second.mention.law or second.mention.written)


def _is_of_kind(mention: Mention, kind: str) -> bool:
    name = mention.law or mention.written
    if kind in ("특례법", "특별법", "특별조치법", "기본법"):
        return kind in name
    if kind in GENERIC_LAWS:
        return not mention.private and name.endswith(("법", "법률", *SUBORDINATE_SUFFIXES)) and "조례" not in name
    return name.endswith("령" if kind in GENERIC_DECREES else kind)

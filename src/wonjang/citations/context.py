"""What a text has said so far: the aliases it defined, and the laws that 같은 법 or a bare article may mean."""

import re
from collections import deque
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from wonjang.citations import instruments
from wonjang.citations.enclosures import Enclosure, Scope, quotation_start
from wonjang.citations.forms import Basis, Origin, VersionClaim
from wonjang.citations.instruments import GENERIC_DECREES, GENERIC_LAWS
from wonjang.citations.mentions import Mention, Vocabulary
from wonjang.citations.names import SUBORDINATE_SUFFIXES, LawNames, name_key
from wonjang.citations.phrases import opening_of, phrase_ending_at
from wonjang.citations.places import Place
from wonjang.citations.versions import SOME_EARLIER

DEFINITION = re.compile(
    r"""(?:이하|다음부터|약칭)(?:에서는|에서|는)?[\s,:]{0,2}(?:[가-힣\s]{1,20}?(?=[‘“"'「]))?
    (?:[‘’“"'「](?P<quoted>[^‘’“”"'「」()]{1,60}+)[‘’”"'」][^()\[\]]{0,80}+
    |(?P<same>모두\s같다|같다|같음)\.?
    |(?=[^()\[\]]{1,60}+[)\]])(?P<bare>[가-힣\dA-Zㆍ\s]{1,40}?)
        (?:(?:이?라고?|으?로)\s?(?:만\s)?(?:약칭|줄여\s?|칭|통칭)?(?:한다|함|합니다|쓴다|부른다)\.?)?)\s?[)\]]""",
    re.VERBOSE,
)
# The end of a word that may name an instrument.
_NAME_END = re.compile(
    r"""(?:법률?|령|규칙|규정|조례|협약|조약|협정|계약서?|약관|정관|규약|약정서?|합의서?|특약|고시|지침|GDPR)[」’]?+
    (?=[^가-힣]|\Z|[은는이가을를의에과와상도만으로]|위반|사항)(?!\s?시행[령규]|\s제?\d+호)""",
    re.VERBOSE,
)
_OWN_BRACKET = re.compile(r"\s?\((?:[^()]|\([^()]{0,80}\)){1,300}+\)")
# A line break ends a sentence only before a new block; otherwise the line may merely be wrapped.
_STOP = r"다[.)]\s|\n(?:[-*•#|【\n]|\(?[\d가-하]\d?[.)]\s)|[.)]\n"
_SENTENCE_END = re.compile(_STOP)
_SUBJECT_OR_STOP = re.compile(rf"(?:은|상|에\s?(?:따르면|의하면))(?<![^법률령칙」)][은상])[\s,]|(?P<stop>{_STOP}|다\()")
_AS_SUBJECT = re.compile(r"[은는]\s|에\s?(?:따르면|의하면)")
_PARTICULAR = re.compile(r"(?:이\s사건|(?<![가-힣])[이본위]|[원피]고의?)\s(?:[가-힣]+\s)?\Z")
_DEFINITE_POINTERS = ("같은", "동", "위", "그")
_LATER_LAWS = ("신법", "개정법", "개정법률", "현행법")
_FARTHEST = 3000  # an instrument named longer ago than this is no longer under discussion
_NEAR = 300
_NEXT_IN_LIST = 8  # the length of ", 및 " and the like
_MOST_TRIED = 8


class Named(Struct):
    """An instrument that was named, and the place in it that was cited, if any."""

    mention: Mention
    end: int
    scope: Scope
    place: Place | None = None
    ends_list: bool = False  # the last of several articles, any of which 같은 조 may mean


class Context:
    def __init__(self, text: str, names: LawNames) -> None:
        self._text = text
        self.vocabulary = Vocabulary(text, names)
        self._named: deque[Named] = deque(maxlen=12)
        self._seen_to = 0
        # By law, and by whether it is written with 구: the version that 이하 같다 carries forward.
        self._carried: dict[tuple[str, bool], VersionClaim] = {}
        self._old_versions: dict[str, VersionClaim] = {}

    def remember(self, mention: Mention, place: Place, *, ends_list: bool = False) -> None:
        self._named.append(Named(mention, place.end, Scope(place.end), place, ends_list))
        self._seen_to = max(self._seen_to, place.end)

    def define(self, definition: re.Match[str]) -> None:
        """Take in a bracket that matched `DEFINITION`."""
        text, end = self._text, definition.end()
        alias = " ".join((definition["quoted"] or definition["bare"] or "").split())
        if (alias and not instruments.may_be_alias(name_key(alias))) or opening_of(text, end - 1) < 0:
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
        if self._text.endswith(("현행 ", "현행"), 0, mention.start):
            mention.version = None
        elif version is None:
            if mention.basis is Basis.STATED and not self._text.endswith(("개정 ", "개정된 "), 0, mention.start):
                mention.version = self._carried.get((law, False))
        elif version != SOME_EARLIER:
            self._old_versions[law] = version
        elif carried := self._carried.get((law, True)):
            mention.version = carried
        elif (earlier := self._old_versions.get(law)) and earlier.before:
            mention.version, mention.basis = earlier, Basis.GUESSED
        return mention

    def guess(self, position: int, *, laws_only: bool) -> Mention | None:
        """The instrument under discussion, for an article that names none."""
        self._notice_names(position)
        if not self._named:
            return None
        # A quoted provision names other laws, and cites its own by number alone.
        quoted_from = quotation_start(self._text, 0, position) or position

        def may_be_meant(named: Named) -> bool:
            return not (laws_only and named.mention.private)

        found = self._antecedent(position, lambda named: may_be_meant(named) and named.end <= quoted_from)
        found = found or self._antecedent(position, may_be_meant)
        if not found:
            return None
        meant = found[0].mention
        # A bracket gives the source of what the sentence's subject provides, whatever else is named on the way.
        if self._text.endswith(("(", "["), 0, position) and not _AS_SUBJECT.match(self._text, found[0].end):
            subject = self.subject(position - 2)
            if subject and subject.law != meant.law and subject.start < meant.start:
                meant = subject
        version = None if self._text.endswith(("현행 ", "현행"), 0, position) else meant.version
        written = "" if meant.law else meant.written
        return replace(meant, start=position, written=written, basis=Basis.GUESSED, version=version)

    def is_particular(self, private: Mention) -> bool:
        """이 사건 계약 is a document, where 임대차계약 may be only what a law is about."""
        lead = max(0, private.start - 20)
        return private.basis is Basis.INHERITED or _PARTICULAR.search(self._text, lead, private.start) is not None

    def subject(self, position: int) -> Mention | None:
        """The law that the sentence is about: the 약사법 of "약사법은 의료법 제18조에 따라 …"."""
        text, floor = self._text, max(0, position - _NEAR)
        for mark in reversed(list(_SUBJECT_OR_STOP.finditer(text, floor, position))[-3:]):
            if mark["stop"]:
                break
            mention = self.vocabulary.mention(phrase_ending_at(text, mark.start(), 0))
            if mention and mention.law and quotation_start(text, floor, mention.start) is None:
                return self.resolve(mention)
        return None

    def last_place(self, position: int, *, with_paragraph: bool = False) -> tuple[Named, bool] | None:
        """What 같은 조 or 같은 항 means, and whether there is no other reading."""
        found = self._antecedent(position, lambda named: named.place is not None, by_article=True)
        if found and with_paragraph and not _has_paragraph(found[0]):
            # An article without 항 was named in between, or the writer is loose with the word.
            earlier = self._antecedent(position, _has_paragraph, by_article=True)
            if earlier and position - earlier[0].end <= _NEAR:
                return earlier[0], False
        if not found:
            return None
        named, certain = found
        among_others = named.ends_list and position - named.end >= _NEXT_IN_LIST
        return named, certain and not among_others and not self._rival(named, position, by_article=True)

    def place_under_discussion(self, position: int) -> Named | None:
        """What a bare 항 or 호 belongs to: the subject of its sentence, or else the last article cited."""
        found = self._antecedent(position, lambda named: named.place is not None, by_article=True)
        return found and (self._rival(found[0], position, by_article=True) or found[0])

    def _rival(self, last: Named, position: int, *, by_article: bool) -> Named | None:
        """What 같은 may mean instead of what was named last, as in "민법 제750조는 상법과 달리 …, 같은 법 제751조".

        A source named in passing does not displace the subject of its sentence, nor a bare name a law just cited.
        """
        text = self._text
        if position - last.end < _NEXT_IN_LIST or _AS_SUBJECT.match(text, last.end):
            return None
        for named in reversed(self._named):
            if named.end >= last.end or named.mention.private or (by_article and not named.place):
                continue
            if last.end - named.end > _NEAR:
                break
            same = _same_source(named, last, by_article=True) if by_article else _same_act(named.mention, last.mention)
            if named.place and not last.place:
                return None if same else named
            if _SENTENCE_END.search(text, named.end, last.end):
                break
            if _AS_SUBJECT.match(text, named.end) or (
                by_article and _in_passing(text, last) > _in_passing(text, named)
            ):
                return None if same else named
        return None

    def _referent(self, mention: Mention) -> Mention:
        kind = mention.refers or ""
        self._notice_names(mention.start)
        found = self._antecedent(mention.start, lambda named: _is_of_kind(named.mention, kind))
        if not found and kind in GENERIC_DECREES and not mention.pointer:
            return self._referent(replace(mention, refers="법", suffix="시행령"))
        if not found:
            private = kind in ("규정", "규칙", "협약", "협정", "기준", "세칙") and mention.pointer in ("이", "본")
            return replace(mention, refers=None, private=private, origin=instruments.origin_of(kind) or Origin.STATUTE)
        named, certain = found
        if kind in GENERIC_LAWS and (rival := self._rival(named, mention.start, by_article=False)):
            is_subject = not named.place and _AS_SUBJECT.match(self._text, rival.end)
            named, certain = rival if is_subject else named, False
        meant = named.mention
        if kind in GENERIC_LAWS and not (mention.suffix and _name_of(meant).endswith(mention.suffix)):
            meant = self._act_of(meant)
            if mention.suffix:
                meant = self._as_last_cited(self.vocabulary.subordinate(meant, mention.suffix))
        version = None if kind in _LATER_LAWS else meant.version
        if mention.version and not (mention.version == SOME_EARLIER and version and version.before):
            version = mention.version
        certain = certain and mention.pointer in _DEFINITE_POINTERS and meant.basis is not Basis.GUESSED
        return replace(
            meant,
            start=mention.start,
            written=mention.written if meant.law else meant.written,
            basis=Basis.INHERITED if certain else Basis.GUESSED,
            version=version,
        )

    def _act_of(self, mention: Mention) -> Mention:
        """같은 법 after a decree is that decree's Act."""
        name = _name_of(mention)
        suffix = next((suffix for suffix in SUBORDINATE_SUFFIXES if name.endswith(suffix)), None)
        if not suffix:
            return mention
        act = name.removesuffix(suffix).strip()
        law = self.vocabulary.names.find(name_key(act))
        return self._as_last_cited(replace(mention, law=law, written=act, version=mention.version and SOME_EARLIER))

    def _as_last_cited(self, mention: Mention) -> Mention:
        for named in reversed(self._named):
            if mention.law and named.mention.law == mention.law:
                return replace(mention, version=named.mention.version)
        return mention

    def _antecedent(
        self, position: int, fits: Callable[[Named], bool], *, by_article: bool = False
    ) -> tuple[Named, bool] | None:
        """The last that fits, and whether it is beyond doubt.

        What a quotation names stays inside it. What a bracket names competes with what was named just before it.
        """
        enclosed: Named | None = None
        for named in reversed(self._named):
            if named.end > position or not fits(named):
                continue
            if position - named.end > _FARTHEST:
                break
            closed = named.scope.closed_before(self._text, position)
            if closed and (not enclosed or (closed is Enclosure.BRACKET and enclosed.scope.closed is not closed)):
                enclosed = named
            if closed:
                continue
            if not enclosed or _same_source(named, enclosed, by_article=by_article):
                return named, True
            if enclosed.scope.closed is Enclosure.QUOTATION:
                return named, not _SENTENCE_END.search(self._text, named.end, enclosed.end)
            if _SENTENCE_END.search(self._text, named.end, position):
                return enclosed, enclosed.end - named.end > _NEAR
            return named, False
        return (enclosed, enclosed.scope.closed is Enclosure.BRACKET or not by_article) if enclosed else None

    def _notice_names(self, position: int) -> None:
        """Remember the last instruments that were named without an article since the last citation."""
        text, floor = self._text, max(self._seen_to, position - _FARTHEST)
        self._seen_to = max(self._seen_to, position)
        noticed: list[tuple[Mention, int]] = []
        for ending in list(_NAME_END.finditer(text, floor, position))[: -_MOST_TRIED - 1 : -1]:
            bracket = _OWN_BRACKET.match(text, ending.end(), position)
            end = bracket.end() if bracket else ending.end()
            mention = self.vocabulary.mention(phrase_ending_at(text, end, floor))
            if mention and self._is_clearly_named(mention):
                noticed.append((mention, end))
                if len(noticed) == 2:
                    break
        for mention, end in reversed(noticed):
            last = self._named[-1] if self._named else None
            # In "상법은 이 사건 정관에 관하여 …(제388조)", the sentence is still about the law.
            if (
                mention.private
                and last
                and last.mention.law
                and not _SENTENCE_END.search(text, max(last.end, floor - _NEAR), end)
            ):
                continue
            self._named.append(Named(self.resolve(mention), end, Scope(end)))

    def _is_clearly_named(self, mention: Mention) -> bool:
        """With no article after it, 계약, 정관 or 세법 is an ordinary word."""
        if mention.refers:
            return bool(mention.suffix and mention.pointer)
        if mention.private:
            return self.is_particular(mention)
        return mention.is_evident


def _name_of(mention: Mention) -> str:
    return mention.law or mention.written


def _in_passing(text: str, named: Named) -> bool:
    """Whether the article only helps to name something: 제2조에 따른 학교."""
    return text.startswith(("에 따른", "에 의한", "의 규정에 의한", "의 규정에 따른"), named.end)


def _same_act(first: Mention, second: Mention) -> bool:
    return _name_of(first).partition("시행")[0].strip() == _name_of(second).partition("시행")[0].strip()


def _same_source(first: Named, second: Named, *, by_article: bool) -> bool:
    if by_article and first.place and second.place and first.place.article != second.place.article:
        return False
    return _name_of(first.mention) == _name_of(second.mention)


def _is_of_kind(mention: Mention, kind: str) -> bool:
    name = _name_of(mention)
    if kind in ("특례법", "특별법", "특별조치법", "기본법"):
        return kind in name
    if kind in GENERIC_LAWS:
        return not mention.private and name.endswith(("법", "법률", *SUBORDINATE_SUFFIXES)) and "조례" not in name
    return name.endswith("령" if kind in GENERIC_DECREES else kind)


def _has_paragraph(named: Named) -> bool:
    return named.place is not None and named.place.paragraph is not None

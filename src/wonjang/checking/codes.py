"""The stable code of every finding, and what each does to a citation's status."""

from collections.abc import Mapping
from enum import StrEnum, auto


class Level(StrEnum):
    """The status that a finding leads to. A note leaves the status alone."""

    NOTE = auto()
    REVIEW = auto()
    UNCHECKED = auto()
    FAULT = auto()


class Code(StrEnum):
    # Which source is meant
    LAW_UNIDENTIFIED = auto()
    LAW_NOT_HELD = auto()
    LAW_GUESSED = auto()
    LAW_UNCONFIRMED = auto()
    LAW_INFERRED = auto()
    OUTSIDE_CORPUS = auto()
    SOURCE_UNAVAILABLE = auto()
    NOT_AT_SOURCE = auto()
    TEXT_NOT_COMPARED = auto()
    CITATION_INCOMPLETE = auto()
    MENTION_ONLY = auto()
    CORPUS_OUTDATED = auto()
    SUPPORT_SKIPPED = auto()
    PICTURES_UNREAD = auto()

    # Statutes
    LAW_REPEALED = auto()
    LAW_RENAMED = auto()
    ARTICLE_NOT_FOUND = auto()
    ARTICLE_DELETED = auto()
    NOT_YET_IN_FORCE = auto()
    PARAGRAPH_NOT_FOUND = auto()
    ITEM_NOT_FOUND = auto()
    SUBITEM_NOT_FOUND = auto()
    CLAUSE_DELETED = auto()
    PROVISO_NOT_FOUND = auto()
    PINPOINT_IRREGULAR = auto()
    SOURCE_INCOMPLETE = auto()
    TITLE_MISMATCH = auto()
    TITLE_DIFFERS = auto()
    TITLE_LOOSE = auto()
    STRUCK_DOWN = auto()
    STRUCK_DOWN_EARLIER = auto()

    # Versions and 부칙
    VERSION_NOT_HELD = auto()
    VERSION_UNSPECIFIED = auto()
    VERSION_DOUBTFUL = auto()
    EARLIER_VERSION = auto()
    ACT_MISMATCH = auto()
    ADDENDUM_AMBIGUOUS = auto()
    ADDENDUM_NOT_HELD = auto()
    ANNEX_NOT_HELD = auto()
    AMENDMENT_PENDING = auto()
    TRANSITIONAL_RULE = auto()

    # Decisions
    DECISION_NOT_HELD = auto()
    DECISION_CITED_ONLY = auto()
    COURT_UNSTATED = auto()
    CASE_CODE_UNKNOWN = auto()
    DATE_IMPOSSIBLE = auto()
    NUMBER_IMPOSSIBLE = auto()
    COURT_MISMATCH = auto()
    DATE_MISMATCH = auto()
    KIND_MISMATCH = auto()
    BENCH_MISMATCH = auto()
    BENCH_OMITTED = auto()
    MERGED_NUMBER_MISMATCH = auto()
    MERGED_NUMBERS_OMITTED = auto()
    FIELD_UNCONFIRMED = auto()
    OPINION_NOT_FOUND = auto()
    OVERRULED = auto()
    REVERSED = auto()

    # Whether the source says what the sentence attributes to it
    SUPPORT_BY_MODEL = auto()
    SUPPORT_NOT_ESTABLISHED = auto()
    WORDING_DIFFERS = auto()
    MINORITY_OPINION = auto()
    QUANTITY_MISMATCH = auto()
    QUANTITY_OUTDATED = auto()
    BOUND_MISMATCH = auto()
    QUOTATION_ALTERED = auto()
    DISSENT_AS_HOLDING = auto()
    TERM_SWAPPED = auto()
    POLARITY_REVERSED = auto()
    MODALITY_CHANGED = auto()
    OFF_POINT = auto()
    WRONG_PARAGRAPH = auto()


_BY_LEVEL = {
    Level.NOTE: (
        Code.LAW_INFERRED,
        Code.NOT_AT_SOURCE,
        Code.SUPPORT_SKIPPED,
        Code.SUPPORT_BY_MODEL,
        Code.PINPOINT_IRREGULAR,
        Code.TITLE_LOOSE,
        Code.STRUCK_DOWN_EARLIER,
        Code.AMENDMENT_PENDING,
        Code.TRANSITIONAL_RULE,
        Code.BENCH_OMITTED,
        Code.MERGED_NUMBERS_OMITTED,
    ),
    Level.REVIEW: (
        Code.LAW_UNCONFIRMED,
        Code.TEXT_NOT_COMPARED,
        Code.LAW_RENAMED,
        Code.TITLE_DIFFERS,
        Code.STRUCK_DOWN,
        Code.VERSION_DOUBTFUL,
        Code.EARLIER_VERSION,
        Code.ADDENDUM_AMBIGUOUS,
        Code.DECISION_CITED_ONLY,
        Code.FIELD_UNCONFIRMED,
        Code.OVERRULED,
        Code.REVERSED,
        # Support
        Code.SUPPORT_NOT_ESTABLISHED,
        Code.WORDING_DIFFERS,
        Code.MINORITY_OPINION,
    ),
    Level.UNCHECKED: (
        Code.LAW_UNIDENTIFIED,
        Code.LAW_NOT_HELD,
        Code.LAW_GUESSED,
        Code.OUTSIDE_CORPUS,
        Code.SOURCE_UNAVAILABLE,
        Code.CITATION_INCOMPLETE,
        Code.MENTION_ONLY,
        Code.CORPUS_OUTDATED,
        Code.PICTURES_UNREAD,
        Code.SOURCE_INCOMPLETE,
        Code.VERSION_NOT_HELD,
        Code.VERSION_UNSPECIFIED,
        Code.ADDENDUM_NOT_HELD,
        Code.ANNEX_NOT_HELD,
        Code.DECISION_NOT_HELD,
        Code.COURT_UNSTATED,
        Code.CASE_CODE_UNKNOWN,
    ),
    Level.FAULT: (
        Code.LAW_REPEALED,
        Code.ARTICLE_NOT_FOUND,
        Code.ARTICLE_DELETED,
        Code.NOT_YET_IN_FORCE,
        Code.PARAGRAPH_NOT_FOUND,
        Code.ITEM_NOT_FOUND,
        Code.SUBITEM_NOT_FOUND,
        Code.CLAUSE_DELETED,
        Code.PROVISO_NOT_FOUND,
        Code.TITLE_MISMATCH,
        Code.ACT_MISMATCH,
        Code.DATE_IMPOSSIBLE,
        Code.NUMBER_IMPOSSIBLE,
        Code.COURT_MISMATCH,
        Code.DATE_MISMATCH,
        Code.KIND_MISMATCH,
        Code.BENCH_MISMATCH,
        Code.MERGED_NUMBER_MISMATCH,
        Code.OPINION_NOT_FOUND,
        # Support
        Code.QUANTITY_MISMATCH,
        Code.QUANTITY_OUTDATED,
        Code.BOUND_MISMATCH,
        Code.QUOTATION_ALTERED,
        Code.DISSENT_AS_HOLDING,
        Code.TERM_SWAPPED,
        Code.POLARITY_REVERSED,
        Code.MODALITY_CHANGED,
        Code.OFF_POINT,
        Code.WRONG_PARAGRAPH,
    ),
}

LEVELS: Mapping[Code, Level] = {code: level for level, codes in _BY_LEVEL.items() for code in codes}

"""What every form of report says about a check as a whole."""

from collections import Counter

from wonjang.checking.codes import Code, Level
from wonjang.checking.report import CheckedCitation, Report, Scope, Status, Verdict
from wonjang.law.dates import spell_date

# In the order in which a reader should see them.
STATUS_NAMES = {
    Status.FAULT: "오류",
    Status.REVIEW: "검토 필요",
    Status.UNCHECKED: "확인 불가",
    Status.VERIFIED: "확인됨",
}
STATUS_MEANINGS = {
    Status.FAULT: "원문과 다르다는 것이 드러난 인용",
    Status.REVIEW: "출처는 있으나 사람이 살펴야 할 인용",
    Status.UNCHECKED: "가진 자료로는 맞는지 알 수 없는 인용",
    Status.VERIFIED: "원문과 대조하여 맞는 인용",
}
VERDICT_NAMES = {Verdict.FAIL: "수정 필요", Verdict.REVIEW: "검토 필요", Verdict.PASS: "통과"}
SAMPLE_NOTICE = "실제 법이 아닌 가상 자료와 대조한 결과입니다. 실무에 쓸 수 없습니다."
UNCITED_NAME = "출처 없음"
UNCITED_MESSAGE = "근거가 있다고만 하고 어느 법령이나 판례인지 밝히지 않았습니다."


def count_statuses(report: Report) -> dict[Status, int]:
    counts = Counter(citation.status for citation in report.citations)
    return {status: counts[status] for status in STATUS_NAMES}


def only_unconfirmed(citation: CheckedCitation) -> bool:
    """Whether the source is there as cited, and all that is open is whether it bears the sentence out."""
    grave = [finding for finding in citation.findings if finding.level is not Level.NOTE]
    return bool(grave) and all(each.code is Code.SUPPORT_NOT_ESTABLISHED and not each.suggestion for each in grave)


def unconfirmed_notice(report: Report) -> str | None:
    if not (count := sum(map(only_unconfirmed, report.citations))):
        return None
    return f"검토 필요 가운데 {count:,}건은 출처는 있으나 그 출처가 문장을 뒷받침하는지 자동으로 가리지 못한 것입니다."


def headline(report: Report) -> str:
    counts, total = count_statuses(report), len(report.citations)
    if not total:
        return "법령이나 판례의 인용을 찾지 못해, 검증한 것이 없습니다."
    if counts[Status.FAULT]:
        return f"인용 {total:,}건 가운데 {counts[Status.FAULT]:,}건에 오류가 있습니다."
    if open_count := total - counts[Status.VERIFIED]:
        return f"드러난 오류는 없으나, 인용 {total:,}건 가운데 {open_count:,}건은 직접 확인해야 합니다."
    if report.verdict is Verdict.PASS:
        return f"인용 {total:,}건을 모두 확인했습니다."
    return f"인용 {total:,}건은 가진 자료와 맞으나, 따로 살펴야 할 점이 있습니다."


def basis(report: Report) -> str:
    corpus = f"{spell_date(report.corpus_date)}까지 반영" if report.corpus_date else "날짜 미상"
    return f"기준일 {spell_date(report.as_of)} · 대조 자료 {'가상 자료, ' if report.sample else ''}{corpus}"


def confirmation(citation: CheckedCitation) -> str:
    """What a verified citation was verified for. Existence alone must not read as support."""
    if citation.scope is Scope.SUPPORT:
        return "출처가 있고, 원문이 문장을 뒷받침합니다."
    return "출처가 있고 표기가 맞습니다. 내용은 대조하지 않았습니다."

"""How far a text that the office brought can be trusted. It is one file: nothing tells what came before or after."""

from datetime import date

from msgspec import structs

from wonjang.corpus.provisions import Absent, InForce, NotHeld, NotYetInForce, Provision
from wonjang.law.dates import FRESH_FOR, spell_date
from wonjang.law.statutes import Version

# The ids of such laws open with these. No official source gives one that does.
LOCAL = "local-"
OWN = f"{LOCAL}own-"
SAVED = f"{LOCAL}saved-"

OWN_KIND = "자체 규정"
UNDATED = date(1900, 1, 1)  # of rules that state no date, so that any dated copy comes after them
# Opens the note under an article of which some part starts on another day. law.go.kr's own words for it, [시행일, would
# be dropped as an editor's note, and a saved copy has no other record of that day.
STAGED = "[따로 정한 시행일"


def as_far_as_known(law_id: str, provision: Provision, day: date) -> Provision:
    """What a local text can really show. A saved law may be an excerpt, and may since have been amended."""
    if not law_id.startswith(LOCAL) or isinstance(provision, NotHeld):
        return provision
    if isinstance(provision, NotYetInForce):
        return NotHeld(
            f"가져온 {provision.version.name} 파일의 이 조문은 {spell_date(provision.starts)}부터 시행되는 것이어서, "
            "그 전의 문언은 알 수 없습니다."
        )
    if law_id.startswith(OWN):
        return provision
    if isinstance(provision, Absent):
        return NotHeld(
            f"{_copy(provision.version)}에는 이 조문이 없습니다. 일부만 저장했거나 그 뒤에 신설되었을 수 있습니다."
        )
    if not isinstance(provision, InForce):
        return provision
    if STAGED in provision.article.text():
        doubt = "이 조문에는 시행일이 따로 적힌 부분이 있습니다"
    elif day > provision.version.effective + FRESH_FOR:
        doubt = "그 뒤에 개정되었는지는 알 수 없습니다"
    else:
        return provision
    return structs.replace(
        provision, doubt=f"공식 자료가 아닌 {_copy(provision.version)}과 대조했습니다. {doubt}.", rivals=()
    )


def _copy(version: Version) -> str:
    return f"{version.name}의 {spell_date(version.effective)} 시행 저장본"

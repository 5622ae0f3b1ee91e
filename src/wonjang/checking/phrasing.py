"""The recurring phrases of findings."""

from wonjang.corpus.rulebooks_standing import OWN_KIND, UNDATED
from wonjang.law.dates import spell_date
from wonjang.law.statutes import Version

LONGEST_EXCERPT = 4000


def act_of(version: Version) -> str:
    """As a 구 법 bracket names it. An office's own rules have no number."""
    number = f" 제{version.act_number}호" if version.act_number else ""
    return f"{spell_date(version.promulgated)} {version.kind}{number}"


def edition_of(version: Version) -> str:
    if version.kind == OWN_KIND:
        return (
            f"{OWN_KIND}, {'시행일 미상' if version.effective == UNDATED else f'{spell_date(version.effective)} 시행'}"
        )
    number = f" 제{version.act_number}호" if version.act_number else ""
    return f"{version.kind}{number}, {spell_date(version.promulgated)} 공포, {spell_date(version.effective)} 시행"


def clipped(text: str, longest: int = LONGEST_EXCERPT) -> str:
    return text if len(text) <= longest else f"{text[:longest]}… (이하 {len(text) - longest:,}자 생략)"


def with_particle(word: object, particles: str) -> str:
    """`particles` gives the form after a consonant, then after a vowel: "은/는"."""
    text = str(word)
    spoken = text.rpartition("(")[0] if text.endswith(")") else text
    last = next((letter for letter in reversed(spoken) if letter.isalnum() or letter == "%"), "")
    ends_in_consonant = (ord(last) - ord("가")) % 28 != 0 if "가" <= last <= "힣" else last in "013678"
    return text + particles.split("/")[0 if ends_in_consonant else 1]

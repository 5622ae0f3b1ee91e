"""The cost of each Read-Gate move, in microseconds, in a run that has found 30 hits and read 5."""

import json

from _measuring import cpu_seconds

from wonjang.evidence.gate import Gate
from wonjang.evidence.sources import Hit, Passage, Source

RULE = "가상 회원은 제{}호 서고의 도서를 14일 동안 빌릴 수 있고, 기간이 끝나기 전에 한 차례 연장을 신청할 수 있다. 다만, 참고도서는 빌릴 수 없다."


def source(number):
    passages = tuple(Passage(RULE.format(shelf)) for shelf in range(6))
    return Source(f"s{number}", f"가상규정 제{number}조", "대출", "\n".join(p.text for p in passages), passages)


def hits(first):
    return [Hit(f"s{number}", "대출", 0.9) for number in range(first, first + 10)]


def main():
    gate = Gate()
    for first in (0, 10, 20):
        gate, _ = gate.search(f"도서 대출 {first}", hits(first))
    for number in range(5):
        gate, _ = gate.read(source(number))
    next_source, next_hits = source(10), hits(30)
    opened, _ = gate.open(next_source)
    moves = {
        "search": lambda: gate.search("연체", next_hits),
        "requery": lambda: gate.requery("연체", next_hits),
        "open": lambda: gate.open(next_source),
        "attest": lambda: opened.attest("s10", "회원은 도서를 14일 동안 빌릴 수 있다", RULE.format(3)),
        "exclude": lambda: gate.exclude("s11", "질문과 관련이 없다"),
        "finalize": gate.finalize,
    }
    costs = {name: cpu_seconds(move, number=2000, repeat=5) for name, move in moves.items()}
    print(json.dumps({name: round(seconds * 1e6, 1) for name, seconds in costs.items()}))


if __name__ == "__main__":
    main()

"""An invented (가상) shelf of sources."""

from wonjang.evidence.gate import Gate, GatePolicy
from wonjang.evidence.sources import Hit, Passage, Source


def source(name, *passages, caveat=None):
    return Source(
        name, f"가상규정 {name}", f"{name} 안내", "\n".join(passages), tuple(map(Passage, passages)), caveat=caveat
    )


SHELF = {
    "대출": source(
        "대출",
        "회원은 도서를 13일 동안 빌릴 수 있다. 다만, 참고도서는 빌릴 수 없다.",
        "연체한 회원은 하루에 100원을 낸다.",
    ),
    "열람": source("열람", "열람실은 오전 9시부터 오후 6시까지 연다."),
    "복사": source("복사", "복사는 한 사람이 하루에 50쪽까지 할 수 있다."),
    "옛규정": source("옛규정", "회원은 도서를 30일 동안 빌릴 수 있다.", caveat="폐지되었습니다."),
}


def hits(*names, score=None):
    return [Hit(name, SHELF[name].title, score) for name in names]


def searched(*names, **policy):
    return Gate(GatePolicy(**policy)).search("도서 대출", hits(*names))[0]


def having_read(*names):
    gate = searched(*names)
    for name in names:
        gate, _ = gate.read(SHELF[name])
    return gate

"""Sending a body inside a token budget, and telling a reading from a mere call."""

from collections.abc import Collection, Sequence

from wonjang.evidence.sources import Passage
from wonjang.evidence.wording import bigrams, estimate_tokens, share_found, squeeze

SHORTEST_REQUIREMENT = 6  # characters without spaces
SHORTEST_READING = 16  # "The reasons follow." shows no reading, unless nothing longer was sent
REQUIREMENT_FROM_BODY = 0.4  # the share of a requirement's wording that the body must hold


def choose_passages(passages: Sequence[Passage], sent: Collection[int], query: str, budget: int | None) -> list[int]:
    """The unsent passages nearest to the query that fit, in printed order.

    A passage is never cut, since that would part a rule from its exception. So the first goes even if it is too long.
    """
    costs = {index: estimate_tokens(passage.text) for index, passage in enumerate(passages) if index not in sent}
    if budget is None or sum(costs.values()) <= budget:
        return list(costs)
    wanted = bigrams(query)
    chosen: list[int] = []
    for index in sorted(costs, key=lambda index: -share_found(wanted, passages[index].text)):
        if costs[index] <= budget or not chosen:
            chosen.append(index)
            budget -= costs[index]
    return sorted(chosen)


def why_dry(requirement: str, quote: str, sent: Sequence[str], body: str, listing: str) -> str | None:
    """Why this does not show that the sent passages were read, or None if it does."""
    quoted, listed = squeeze(quote), squeeze(listing)
    passages = [squeeze(text) for text in sent]
    joined = "".join(passages)
    if not quoted or (quoted not in joined and quoted not in squeeze(body)):
        return "인용문이 본문과 글자 그대로 일치하지 않습니다."
    covered = [words for passage in passages if (words := passage.rstrip(".")) in quoted]
    if not covered:
        return "인용문이 받은 단락 가운데 하나를 처음부터 끝까지, 단서와 뒤에 붙은 항목까지 담아야 합니다."
    if sum(map(len, covered)) < SHORTEST_READING < max(map(len, passages)):
        return "너무 짧은 단락입니다. 내용이 있는 단락을 인용하세요."
    if all(words in listed for words in covered):
        return "검색 결과 목록에 이미 보였던 문구입니다. 본문에서 인용하세요."
    stated = squeeze(requirement)
    if len(stated) < SHORTEST_REQUIREMENT or stated in listed:
        return "제목이 아니라 본문에서 읽은 요건을 적어야 합니다."
    if share_found(bigrams(stated), joined) < REQUIREMENT_FROM_BODY:
        return "적은 요건이 본문의 내용이 아닙니다. 본문의 표현으로 적으세요."
    return None

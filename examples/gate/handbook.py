"""What the examples beside this file share: an invented (가상) handbook, its retriever, and a stand-in for a model."""

from collections.abc import Generator
from typing import Any

QUESTION = "How long do I have to return a lamp?"
PAGES = {
    "returns": "Members may return a lamp within 30 days. However, bulbs cannot be returned.",
    "shipping": "Shipping a lamp to the islands costs 12 coins.",
}


def search(query: str) -> list[dict[str, str]]:
    """Returns bodies with its hits, as most vector stores do. The gate holds them back."""
    words = set(query.lower().split())
    return [
        {"id": name, "title": name.title(), "text": text} for name, text in PAGES.items() if words & set(text.split())
    ]


def hasty_model() -> Generator[tuple[str, dict[str, Any]], None, None]:
    """The tool calls of a model that answers from the titles, is sent back to read, and then misquotes a figure."""
    draft = {"sentences": [{"text": "You have 60 days.", "sources": ["returns"], "quote": PAGES["returns"]}]}
    yield "search", {"query": "return lamp"}
    yield "finalize", draft
    yield "read", {"id": "returns"}
    yield "attest", {"id": "returns", "requirement": "return a lamp within 30 days", "quote": PAGES["returns"]}
    yield "exclude", {"id": "shipping", "reason": "about shipping, not returns"}
    yield "finalize", draft

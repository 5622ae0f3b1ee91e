"""Questions on the invented corpus, and scripted models that answer them."""

from wonjang.agent.models.scripted import ScriptedModel

DEPOSIT = "집주인이 보증금을 돌려주지 않으면 어떻게 하나요?"
DISMISSAL = "해고하려면 며칠 전에 예고해야 하나요?"
RETURN_RULE = "임대인은 임대차가 끝난 날부터 30일 이내에 임차인에게 보증금을 반환하여야 한다."
RETURN_PASSAGE = f"{RETURN_RULE} 다만, 임차인이 주택을 인도하지 아니한 동안에는 그러하지 아니하다."
DEDUCTION_RULE = "임대인은 보증금에서 밀린 차임과 임차인이 주택을 훼손하여 생긴 손해액을 공제할 수 있다."


def claim(text, quote=RETURN_RULE, evidence=None):
    return {"text": text, "quote": quote, "evidence": evidence}


def draft_of(request, *claims, unverified=(), self_rating="high"):
    """A claim with no ids of its own names the entry that holds its quote."""

    def holding(quote):
        return [entry["id"] for entry in request.data["evidence"] if quote in " ".join(entry["passages"])][:1]

    bound = [
        one | {"evidence": holding(one["quote"]) if one["evidence"] is None else one["evidence"]} for one in claims
    ]
    return {"claims": bound, "unverified": list(unverified), "self_rating": self_rating}


def model_of(remote=False, **replies):
    """Answers each kind of request with its own line, or function of the request."""

    def reply(request):
        line = ({"expect": {"queries": []}} | replies)[request.purpose]
        return line(request) if callable(line) else line

    return ScriptedModel(reply, remote=remote)


def drafter(*claims, remote=False, **fields):
    return model_of(remote, draft=lambda request: draft_of(request, *claims, **fields))


def diligent(request):
    """Reads and attests all that is owed, then finalizes."""
    opened = [
        {"tool": "attest", "id": body["id"], "requirement": body["passages"][0], "quote": body["passages"][0]}
        if body["passages"]
        else {"tool": "exclude", "id": body["id"], "reason": "본문이 없습니다."}
        for body in request.data["opened"]
    ]
    unread = [{"tool": "read", "id": hit} for hit in request.data["owed"]]
    return {"calls": opened or unread or [{"tool": "finalize"}]}

"""A wrong draft is stopped and repaired. The model is scripted and the law is invented; all else is the real flow."""

import tempfile

from wonjang import Wonjang
from wonjang.models import ScriptedModel

QUESTION = "집주인이 보증금을 돌려주지 않으면 어떻게 하나요?"
QUOTE = "임대차가 끝난 날부터 30일 이내에"
SENTENCES = [
    "임대인은 임대차가 끝난 날부터 14일 이내에 임차인에게 보증금을 반환하여야 합니다.",
    "대법원 2020다999999 판결에 따라 위자료도 받을 수 있습니다.",
]

hasty = ScriptedModel(
    {"calls": [{"tool": "finalize"}]},  # wants to answer from the titles alone
    {"claims": [{"text": text, "evidence": ["E1"], "quote": QUOTE} for text in SENTENCES]},
)

with tempfile.TemporaryDirectory() as home:
    office = Wonjang(home, sample=True)
    answer = office.ask(QUESTION, model=hasty, deep=True)
    office.desk.close()

for event in answer.trace:
    if event.refused:
        print(f"stopped  {event.detail}")
    elif event.move == "read":
        print(f"read     {event.subject}")
for repair in answer.repairs:
    print(f"\ndraft    {repair.before}")
    print(f"finding  {repair.flaws[0].message}")
    print(f"{repair.kind:8} {repair.after or ''}".rstrip())
print(f"\n{answer.answer}")

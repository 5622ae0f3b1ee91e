"""The gate in a tool-calling loop with no framework."""

import json

from handbook import QUESTION, hasty_model, search

from wonjang import GatedRun

run = GatedRun(search)
tools = [{"type": "function", "function": schema} for schema in run.schemas]
messages = [{"role": "system", "content": run.instructions}, {"role": "user", "content": QUESTION}]

# With a real model, each call comes from client.chat.completions.create(messages=messages, tools=tools, …).
for name, arguments in hasty_model():
    reply = run.call(name, arguments)
    messages.append({"role": "tool", "content": json.dumps(reply, ensure_ascii=False)})
    print(f"{name}: {reply['kind']}")
    if run.answer:
        print(run.answer.text)
        break

"""The gate in a LangGraph graph, with an async retriever."""

import asyncio

from handbook import QUESTION, hasty_model, search
from langchain_core.messages import AIMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode

from wonjang import AsyncGatedRun

calls = hasty_model()


async def retrieve(query: str) -> list[dict[str, str]]:
    return search(query)


def model(state: MessagesState) -> dict[str, list[AIMessage]]:
    """With a real model: chat_model.bind_tools(run.tools, tool_choice="any").invoke(state["messages"])."""
    name, arguments = next(calls)
    return {
        "messages": [AIMessage("", tool_calls=[{"id": str(len(state["messages"])), "name": name, "args": arguments}])]
    }


run = AsyncGatedRun(retrieve)
graph = StateGraph(MessagesState)
graph.add_node("model", model).add_node("tools", ToolNode(run.tools))
graph.add_edge(START, "model").add_edge("model", "tools")
# The only edge to the end is an answer that passed the gate.
graph.add_conditional_edges("tools", lambda state: END if run.answer else "model")

asyncio.run(graph.compile().ainvoke({"messages": [("system", run.instructions), ("user", QUESTION)]}))
print(run.answer.text if run.answer else "")

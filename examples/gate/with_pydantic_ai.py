"""The gate in a pydantic-ai agent. Pass a model's name, such as openai:gpt-4o, to use a real one."""

import sys

from handbook import QUESTION, hasty_model, search
from pydantic_ai import Agent, ModelMessage, ModelResponse, ModelRetry, TextPart, ToolCallPart
from pydantic_ai.models.function import AgentInfo, FunctionModel

from wonjang import GatedRun

calls = hasty_model()


def stand_in(messages: list[ModelMessage], info: AgentInfo) -> ModelResponse:
    call = next(calls, None)
    return ModelResponse([ToolCallPart(*call) if call else TextPart("Done.")])


run = GatedRun(search)
agent = Agent(sys.argv[1] if sys.argv[1:] else FunctionModel(stand_in), instructions=run.instructions, tools=run.tools)


@agent.output_validator
def only_what_passed_the_gate(model_text: str) -> str:
    if run.answer is None:
        raise ModelRetry("Call finalize.")
    return run.answer.text


print(agent.run_sync(QUESTION).output)

"""One request through pydantic-ai.

Its direct API is used, not its `Agent`: the loop, the retries and the tools are ours, and the direct path shows no banner,
checks for no updates and records no prompts.
"""

import os

import httpx2
import msgspec
from anyio.from_thread import start_blocking_portal
from pydantic_ai import exceptions, models
from pydantic_ai.direct import model_request
from pydantic_ai.messages import ModelRequest, ModelResponse
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.settings import ModelSettings

from wonjang.agent.models.choice import ServedModel
from wonjang.agent.models.interface import Failure, Reply, Request, Trouble
from wonjang.errors import SetupError

TRANSPORT_RETRIES = 1
_KEY_VARIABLES = {"openai": "OPENAI_API_KEY", "anthropic": "ANTHROPIC_API_KEY", "gemini": "GEMINI_API_KEY"}
# Subclasses come before their parents.
_TROUBLES: tuple[tuple[type[Exception], Trouble], ...] = (
    (exceptions.ModelRequestTimeout, Trouble.TIMEOUT),
    (exceptions.ModelTimeoutError, Trouble.TIMEOUT),
    (exceptions.ModelRateLimitError, Trouble.RATE_LIMIT),
    (exceptions.ModelQuotaExceededError, Trouble.RATE_LIMIT),
    (exceptions.ContentFilterError, Trouble.REFUSAL),
    (exceptions.ModelAuthenticationError, Trouble.AUTHENTICATION),
    (exceptions.ModelContextWindowExceededError, Trouble.TOO_LONG),
    (exceptions.ModelRequestRejectedError, Trouble.REJECTED),
    (exceptions.UnexpectedModelBehavior, Trouble.INVALID_OUTPUT),
)


def complete(served: ServedModel, request: Request) -> Reply | Failure:
    # A loop in a thread of its own, so that this works whether or not the caller is inside one.
    with start_blocking_portal() as portal:
        return portal.call(_complete, served, request)


async def _complete(served: ServedModel, request: Request) -> Reply | Failure:
    # A proxy named in the environment must not see what was meant to stay on this machine.
    async with httpx2.AsyncClient(timeout=request.seconds, trust_env=not served.on_this_machine) as client:
        model = _connect(served, client)
        try:
            response = await _send(model, request)
        except exceptions.AgentRunError as error:
            trouble = next((trouble for kind, trouble in _TROUBLES if isinstance(error, kind)), Trouble.UNREACHABLE)
            return Failure(trouble, error.status_code if isinstance(error, exceptions.ModelHTTPError) else None)
        except (AttributeError, TypeError):
            # Anthropic's client does not validate a reply, so JSON from some other service fails deep inside it.
            return Failure(Trouble.INVALID_OUTPUT)
    if response.finish_reason == "content_filter":
        return Failure(Trouble.REFUSAL)
    return Reply(response.text or "", response.usage.input_tokens, response.usage.output_tokens)


async def _send(model: models.Model, request: Request) -> ModelResponse:
    message = ModelRequest.user_text_prompt(
        msgspec.json.encode(request.data).decode(), instructions=request.instructions
    )
    parameters = models.ModelRequestParameters(
        output_mode="native" if model.profile.get("supports_json_schema_output") else "prompted",
        output_object=OutputObjectDefinition(request.schema, name=request.purpose, strict=True),
    )
    settings = ModelSettings(
        max_tokens=request.max_tokens, request_timeout=request.seconds, max_retries=TRANSPORT_RETRIES
    )
    return await model_request(
        model, [message], model_settings=settings, model_request_parameters=parameters, instrument=False
    )


def _connect(served: ServedModel, client: httpx2.AsyncClient) -> models.Model:
    try:
        return {"anthropic": _anthropic, "gemini": _gemini}.get(served.provider, _openai)(served, client)
    except exceptions.UserError as error:
        variable = _KEY_VARIABLES.get(served.provider, "WONJANG_MODEL_KEY")
        raise SetupError(f"{served.name}에 쓸 API 키가 없습니다. 환경 변수 {variable}에 넣으십시오.") from error


def _anthropic(served: ServedModel, client: httpx2.AsyncClient) -> models.Model:
    from pydantic_ai.models.anthropic import AnthropicModel
    from pydantic_ai.providers.anthropic import AnthropicProvider

    provider = AnthropicProvider(api_key=served.key, base_url=served.url, http_client=client)
    return AnthropicModel(served.model, provider=provider)


def _gemini(served: ServedModel, client: httpx2.AsyncClient) -> models.Model:
    from pydantic_ai.models.google import GoogleModel
    from pydantic_ai.providers.google import GoogleProvider

    provider = GoogleProvider(api_key=served.key, base_url=served.url, http_client=client)
    return GoogleModel(served.model, provider=provider)


def _openai(served: ServedModel, client: httpx2.AsyncClient) -> models.Model:
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.profiles.openai import OpenAIModelProfile
    from pydantic_ai.providers.openai import OpenAIProvider

    if served.provider == "openai":
        # Given an address, the provider would send the question with a made-up key.
        if not (served.key or os.environ.get(_KEY_VARIABLES["openai"])):
            raise exceptions.UserError("no key")
        provider = OpenAIProvider(served.url, served.key, http_client=client)
        return OpenAIChatModel(served.model, provider=provider)
    # With no key given, the client would hand the user's OpenAI key to this other server.
    provider = OpenAIProvider(served.url, served.key or "none", http_client=client)
    # These servers constrain decoding by the schema but do not show it to the model, and know only `max_tokens`.
    profile = OpenAIModelProfile(
        supports_json_schema_output=True,
        native_output_requires_schema_in_instructions=True,
        openai_chat_supports_max_completion_tokens=False,
    )
    return OpenAIChatModel(served.model, provider=provider, profile=profile)

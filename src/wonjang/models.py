"""What a model of your own implements, and a scripted one for tests."""

from wonjang.agent.models.interface import Failure, Model, Reply, Request, Trouble
from wonjang.agent.models.scripted import ScriptedModel

__all__ = ["Failure", "Model", "Reply", "Request", "ScriptedModel", "Trouble"]

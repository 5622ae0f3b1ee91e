"""Runs a fixed set of questions through a model, and compares two runs. Nothing here reaches the desk or its log."""

from wonjang.evaluation.cases import SAMPLE, Case, read_cases
from wonjang.evaluation.comparing import Comparison, compare
from wonjang.evaluation.metrics import summarize
from wonjang.evaluation.runs import Run, evaluate, read_run

__all__ = ["SAMPLE", "Case", "Comparison", "Run", "compare", "evaluate", "read_cases", "read_run", "summarize"]

"""Runs a fixed set of questions through a model, and compares two runs. Nothing here reaches the desk or its log."""

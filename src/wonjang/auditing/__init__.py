"""Reads the recorded tool calls of an agent that had no gate, and says what it did not read."""

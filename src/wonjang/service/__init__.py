"""The public API: runs the agent, logs its proposal and hands it to the substrate."""

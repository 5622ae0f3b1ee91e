"""Risk, confidence, routing and the proposal type."""

"""Text to typed citations with spans."""

"""From the bytes of one file to a law or a decision, a module for each format."""

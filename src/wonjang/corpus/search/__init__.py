"""Ranks statutes and decisions for a question."""

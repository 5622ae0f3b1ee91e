"""Checks a document: citations, then sources, then claims."""

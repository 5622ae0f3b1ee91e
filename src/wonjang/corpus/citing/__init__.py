"""Reads what each decision cites, overrules and strikes down, and writes the citation graph."""

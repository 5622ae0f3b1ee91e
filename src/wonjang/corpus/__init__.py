"""Law by date, decisions, the citation graph and the importers that fill them."""

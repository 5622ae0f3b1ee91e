"""Korean law as plain values: refs, statutes and decisions."""

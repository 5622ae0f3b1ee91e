"""Korean legal answers and citation checks that rest only on text that was read."""

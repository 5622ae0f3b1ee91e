"""The gated tools and `check`, offered over the Model Context Protocol."""

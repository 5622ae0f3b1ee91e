"""The routes under /api. None takes a person's words in its address, since proxies and traces keep addresses."""

"""Check reports as people read them."""

"""The pieces that a `CardGame` declares."""

"""The game that `backroom new` copies."""

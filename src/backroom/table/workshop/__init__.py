"""The workshop: where a designer edits, checks, compares, plays and prints versions of a game."""

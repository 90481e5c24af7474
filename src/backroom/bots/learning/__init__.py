"""How `best` learns a version of a game, and keeps what it has learned."""

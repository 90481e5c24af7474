"""The contract between a game and everything that plays it. It knows no game. Private."""

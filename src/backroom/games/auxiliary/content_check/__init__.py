"""Turns checked rows into cards, factions, locations and a track, or refuses them by cell."""

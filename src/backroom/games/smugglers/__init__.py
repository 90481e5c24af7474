"""Smugglers: a miniatures scenario in free inches. See `rules.md`."""

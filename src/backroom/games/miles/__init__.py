"""20.6 Miles: a story game of spies in the Strait of Dover. See `rules.md`."""

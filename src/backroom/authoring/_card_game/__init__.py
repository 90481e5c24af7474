"""A `CardGame`, and all that Backroom makes of its pieces: views, moves, a kit and a study."""

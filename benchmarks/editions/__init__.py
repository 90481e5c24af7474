"""Measures how near the `revised` edition of each game comes to its aims."""

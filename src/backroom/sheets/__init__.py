"""Designers' files in, checked content out. Private."""

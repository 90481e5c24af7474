"""Where the cards are, and who knows it. Cards, piles and observers are all numbers here.

A *face* is a row of a sheet, and a *copy* is one card with that face. An *observer* is a seat, or
the spectator, who comes after the last seat. A set of copies or of observers is the bits of an int.
"""

"""How large a kit may be. Typesetting takes up to half a megabyte for each piece."""

MOST_PIECES = 1000
TOO_MANY_PIECES = "That kit is too large to print. The most is {} cards or other pieces."

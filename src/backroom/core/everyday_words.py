"""Words that anyone may use by chance, so that using one is no sign of quoting."""

import re
from typing import Final

from backroom.core.content import Content

_LITTLE: Final = """
a about after all am an and any are as at be been before but by can did do for from go had has have
he her here him his how i if in into is it its may me more my no not now of off on one only or our
out over she so some than that the their them then there they this to too up us was we were what
when where which who why will with would yes you your
"""
_COMMON: Final = """
afraid again alone angry asleep awake away back bad beautiful best better big bitter black blind
blue bold bored boring boss boy brave bright broke broken brother brown busy calm captain careful
caught cheerful chief clean clever close cold come cook cool crazy cruel curious dark dawn day dead
deaf dear dirty doctor done door down drunk dry dull early easy evening evil fair false famous far
fast fat father fierce fine fire first fit fool found free friend friendly fun funny game gentle
girl glad gone good great green grey guard guest guilty happy hard heavy help hidden high home
honest hope host hot house hungry hurt ill inside just keen kind king lady last late later lazy
leader left light little lonely long lord lost loud love low loyal lucky mad man mark mean midnight
missing money morning mother move name nasty near nervous new next nice night nobody noon nothing
odd ok okay old open outside pale patient plain play player please polite poor pretty proud queen
quick quiet ready red rich right room rose rough rude sad safe scared sea secret serious sharp ship
short shy sick silent silly simple sister slow sly small smart soft someone something soon sorry spy
still strange street strong stuck stupid sure sweet tall test thanks thief thin time tired today
tomorrow tonight tough town true turn ugly wanted war warm water weak well wet white wild win wise
woman work worried wrong yesterday young
"""

LITTLE_WORDS: Final = frozenset(_LITTLE.split())
"""Most sentences have one."""


def everyday_words(content: Content) -> set[str]:
    """Common English ones, and those that a game's own sheets spell without a capital."""
    cells = [str(cell) for rows in content.values() for row in rows for cell in row.values()]
    return {word for word in re.findall(r"\w+", " ".join([_COMMON, *cells])) if word.islower()}

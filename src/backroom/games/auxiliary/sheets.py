"""The columns of the five decks, the track, the factions, the locations and the effects."""

from typing import Final

from backroom.core.content import IMAGE, Column, Sheet
from backroom.core.presentation import RULEBOOK

from .rules.effects.catalogue import EFFECTS
from .state import vocabulary as words
from .state.cards import WORDS_ONLY
from .state.names import COLOURS, DECK_IDS, OPERATION_IDS, PICTURES
from .state.shorthands import (
    CRACKDOWN_SHORTHANDS,
    CUSTOM,
    INFLUENCE_SHORTHANDS,
    ROLL_SHORTHANDS,
    TACTIC_SHORTHANDS,
)

_NAME: Final = Column("name", "The card's name; no two cards may share one.", required=True)
_COPIES: Final = Column("copies", "How many are in the deck.", required=True, low=0, high=50)
_FLAVOUR: Final = Column("flavour", "A line of story, with no effect.")
_AMOUNT: Final = Column("amount", "The size of the effect.", high=30)
_LOCATION: Final = Column("location", "The location that it is for.", choices_from="locations")
_AGAINST: Final = Column("enemy_type", "The only type of enemy that it works against.")
_INFLUENCE: Final = Column("influence", "The influence that it pays.", high=99)
_STEPS: Final = Column("steps", "How far it lowers the track.", high=20)
_WORDING: Final = Column(
    "wording", "Your own words, to print in place of the usual ones.", added_later=True
)


def _effect(choices: list[str]) -> Column:
    help = "What it does. Custom does only what the effects sheet says. Words only is for paper."
    return Column("effect", help, required=True, choices=(*choices, CUSTOM, WORDS_ONLY))


def _area(help: str) -> Column:
    return Column("area", help, choices=OPERATION_IDS, choices_from="locations")


SHEETS: Final[tuple[Sheet, ...]] = (
    Sheet(
        "procurement",
        "Items and influence cards.",
        [
            _NAME,
            _COPIES,
            Column("kind", "For an item, one word by which missions ask for it."),
            _effect([*ROLL_SHORTHANDS, *INFLUENCE_SHORTHANDS]),
            _AMOUNT,
            _LOCATION,
            _AGAINST,
            _INFLUENCE,
            _STEPS,
            _FLAVOUR,
            _WORDING,
            IMAGE,
        ],
    ),
    Sheet(
        "intelligence",
        "Missions and influence cards.",
        [
            _NAME,
            _COPIES,
            _effect([words.MISSION, *INFLUENCE_SHORTHANDS]),
            _LOCATION,
            Column("strength", "How many enemies a mission faces.", high=10),
            Column("needs", "A mission's prerequisites: kinds of item, joined by +."),
            _AMOUNT,
            _INFLUENCE,
            _STEPS,
            _FLAVOUR,
            _WORDING,
            IMAGE,
        ],
    ),
    Sheet(
        "training",
        "Tactics.",
        [
            _NAME,
            _COPIES,
            _effect([*TACTIC_SHORTHANDS]),
            _AMOUNT,
            _LOCATION,
            _AGAINST,
            _FLAVOUR,
            _WORDING,
            IMAGE,
        ],
    ),
    Sheet(
        "enemy",
        "What a mission must get past.",
        [
            _NAME,
            _COPIES,
            Column("number", "A roll must be below this.", required=True, low=2, high=30),
            Column("enemy_type", "The type that items and tactics may name.", required=True),
            _FLAVOUR,
            _WORDING,
            IMAGE,
        ],
    ),
    Sheet(
        "crackdown",
        "What happens at a red line.",
        [
            _NAME,
            _COPIES,
            _effect([*CRACKDOWN_SHORTHANDS]),
            _AMOUNT,
            _area("The part of the board that it strikes."),
            _FLAVOUR,
            _WORDING,
            IMAGE,
        ],
    ),
    Sheet(
        "track",
        "The destabilization track for each number of players.",
        [
            Column("players", "The number of players.", required=True, low=2, high=4),
            Column("length", "The space on which it starts.", required=True, low=1, high=200),
            Column("red_lines", "The spaces that lie just past a red line, with spaces between."),
        ],
    ),
    Sheet(
        "factions",
        "They are dealt at random. A faction's power is its sentences in the effects sheet.",
        [
            Column("name", "The faction's name.", required=True),
            Column("colour", "Its colour. Each has an emblem.", required=True, choices=COLOURS),
            Column("cells", "Cell tokens that it owns. Empty leaves it to the option.", high=8),
            Column("active", "Cells that start active. Empty leaves it to the option.", high=8),
            Column("sleepers", "Cells that start asleep. Empty leaves it to the option.", high=7),
            Column("influence", "Influence that it starts with.", high=30),
            _WORDING,
            IMAGE,
        ],
        added_later=True,
    ),
    Sheet(
        "locations",
        "Two to six, in the order in which they act. Their own rules are in the effects sheet.",
        [
            Column("name", "The location's name, by which cards refer to it.", required=True),
            Column("spots", "How many cells fit. Empty leaves it to the option.", high=4),
            Column("picture", "Its drawing on the board.", choices=PICTURES),
            _WORDING,
        ],
        added_later=True,
    ),
    Sheet(
        "effects",
        "Each row is a sentence: one thing that a card, a faction's power or a location does.",
        [
            Column("belongs_to", "The name of a card, a faction or a location.", required=True),
            Column(
                "when",
                "When it applies. Empty is when a card is played, or else always.",
                choices=tuple(words.MOMENTS),
                noun="moment",
            ),
            Column("only_at", "The only location at which it applies.", choices_from="locations"),
            Column("against", "The only type of enemy against which it applies."),
            Column(
                "if",
                "It affects only a faction that has some of these.",
                choices=tuple(words.COUNTS),
                noun="count",
            ),
            Column("at_least", "The faction must have at least so many.", high=30),
            Column("below", "The faction must have fewer than this. 1 means none.", high=30),
            Column(
                "whom",
                "Whom it affects. Empty is you, or for a crackdown everyone.",
                choices=tuple(words.WHOM),
                noun="group",
            ),
            Column(
                "does",
                "What it does. A card's change to enemies or draws lasts to the end of next turn.",
                required=True,
                choices=tuple(EFFECTS),
                noun="effect",
            ),
            Column("amount", "How much influence, how many cards, and so on.", high=30),
            Column(
                "for_each",
                "The amount is for each of these that the affected faction has.",
                choices=tuple(words.COUNTS),
                noun="count",
            ),
            _area("The area that it acts on. For cards, that is the one that has their deck."),
        ],
        added_later=True,
        describes=(*DECK_IDS, "factions", "locations"),
    ),
    RULEBOOK,
)

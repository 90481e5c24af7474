"""All that the author of a new game needs. Write a `CardGame` or plain `Rules`, and `define` it."""

from backroom.authoring._card_game.questions import Question
from backroom.authoring._card_game.rules import CardGame
from backroom.authoring._definition import define
from backroom.authoring._pieces.card import Card
from backroom.authoring._pieces.counters import Marker, Tokens, Track
from backroom.authoring._pieces.piece import per_seat
from backroom.authoring._pieces.pile import Deck, Hand, Pile
from backroom.authoring._pieces.sealed import Sealed
from backroom.authoring._pieces.spaces import Space, Spaces
from backroom.authoring._rules import Dealer, Rules
from backroom.authoring._sheets import Column, Preset, Sheet
from backroom.core.decisions import Action
from backroom.core.options import Option
from backroom.core.outcome import Outcome

__all__ = [
    "Action",
    "Card",
    "CardGame",
    "Column",
    "Dealer",
    "Deck",
    "Hand",
    "Marker",
    "Option",
    "Outcome",
    "Pile",
    "Preset",
    "Question",
    "Rules",
    "Sealed",
    "Sheet",
    "Space",
    "Spaces",
    "Tokens",
    "Track",
    "define",
    "per_seat",
]

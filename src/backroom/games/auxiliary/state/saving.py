"""Copying a board, and the form in which it is saved. Cards are saved as their indexes."""

from typing import Any, Final

from backroom.core.data import NOBODY, JsonObject
from backroom.core.engine.saving import UNSAVED, Converted, Each, Fields, Maybe, Row, board_form

from .board import Board
from .pieces import Condition, Deck, Demand, Faction, Mission, ScoutedEnemy

_CARD: Final = Converted(lambda card, _: card.index, lambda index, board: board.card(index))
_CARDS: Final = Each(_CARD)
_ONE_SEAT: Final = Converted(
    lambda seats, _: seats[0] if seats else NOBODY,
    lambda seat, _: () if seat == NOBODY else (seat,),
)


def _saved_condition(condition: Condition, board: Board) -> list[int]:
    saved = [condition.card.index, condition.last_turn]
    return saved if condition.played_by == NOBODY else [*saved, condition.played_by]


def _loaded_condition(saved: Any, board: Board) -> Condition:
    card, last_turn, *played_by = saved
    return Condition(board.card(card), last_turn, played_by[0] if played_by else NOBODY)


def _loaded_demand(saved: Any, board: Board) -> Demand:
    """An older save has only the seat, and then it is the crackdown that makes the demand."""
    if isinstance(saved, int):
        assert board.crackdown is not None
        return Demand(saved, board.crackdown.sentences[0])
    seat, sentence = saved
    return Demand(seat, board.config.sentences[sentence])


FORM: Final = board_form(
    Board,
    optional=(
        "drawn_by",
        "enemies_met",
        "missions_begun",
        "press_on_choices",
        "missions_abandoned",
    ),
    factions=Each(Fields(Faction, hand=_CARDS, shown=_CARDS, areas_held=UNSAVED)),
    decks=Each(Fields(Deck), place_in="stream"),
    conditions=Each(Converted(_saved_condition, _loaded_condition)),
    scouted=Each(Row(ScoutedEnemy, card=_CARD)),
    enemies_met=_CARDS,
    drawn=_CARDS,
    mission=Maybe(
        Fields(
            Mission,
            ("cards_played",),
            card=_CARD,
            prerequisites=_CARDS,
            beaten=_CARDS,
            enemy=Maybe(_CARD),
        )
    ),
    crackdown=Maybe(_CARD),
    must_comply=Each(Converted(lambda it, _: [it.seat, it.sentence.index], _loaded_demand)),
    asked=_ONE_SEAT,
)


def load_board(board: Board, saved: JsonObject) -> None:
    FORM.fill(board, saved, board)
    if board.drawn and "drawn_by" not in saved:
        board.drawn_by = board.asked[0]
    for spot, holder in enumerate(board.spots):
        if holder != NOBODY:
            board.factions[holder].occupy(board.config.area_of_spot[spot])


def copy_board(source: Board, twin: Board) -> None:
    twin.factions = [faction.clone() for faction in source.factions]
    twin.decks = [deck.clone() for deck in source.decks]
    twin.spots = source.spots.copy()
    twin.track = source.track
    twin.conditions = source.conditions.copy()
    twin.scouted = source.scouted.copy()
    twin.enemies_met = source.enemies_met
    twin.turn = source.turn
    twin.start_player = source.start_player
    twin.next_to_place = source.next_to_place
    twin.area = source.area
    twin.propagandists = source.propagandists.copy()
    twin.drawn = source.drawn.copy()
    twin.drawn_by = source.drawn_by
    twin.keeps_left = source.keeps_left
    twin.mission = None if source.mission is None else source.mission.clone()
    twin.looking_at = source.looking_at
    twin.crackdowns_due = source.crackdowns_due
    twin.crackdown = source.crackdown
    twin.must_comply = source.must_comply.copy()
    twin.step = source.step
    twin.asked = source.asked
    twin.ended_by = source.ended_by
    twin.missions_begun = source.missions_begun
    twin.press_on_choices = source.press_on_choices
    twin.missions_abandoned = source.missions_abandoned
    twin.result = source.result

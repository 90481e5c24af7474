"""The Operations phase: recruitment, procurement, intelligence, training and propaganda."""

from typing import ClassVar, Final

from backroom.core.data import NOBODY
from backroom.core.decisions import Action, explained
from backroom.core.engine.step import Step
from backroom.core.wording import counted, listed

from ..present import narration
from ..state.board import NO_SPOT, Board
from ..state.cards import distinct_indexes
from ..state.moves import DECLINE, GO_AHEAD, card_action, named_by_card
from ..state.names import D6, OPERATION_IDS, PROPAGANDA, RECRUITMENT, deck_of
from ..state.odds import chance_to_complete
from ..state.reckoning import cards_to_draw
from ..state.vocabulary import INFLUENCE, MISSION, PROPAGANDA_HEARD, RECRUITED
from .executor import play_influence_card, reward
from .recruitment import recruit, recruit_for_broken_factions, recruit_in_words


def proceed(board: Board) -> None:
    """Ask for the next card to keep or the next cell to act, or go on to the next area."""
    if board.drawn:
        board.ask(KeepCard.NAME, board.drawn_by)
        return
    if board.area == PROPAGANDA:
        _proceed_with_propaganda(board)
        return
    spot = board.first_occupied(board.area)
    if spot != NO_SPOT:
        board.ask(Operate.NAME, board.spots[spot])
        return
    if board.area == RECRUITMENT:
        recruit_for_broken_factions(board)
    board.area += 1


def decline(board: Board, seat: int, spot: int) -> None:
    board.send_home(spot)
    narration.tell_spot(board, "decline", seat, "calls a cell back unused from", spot)


def decline_action() -> Action:
    return explained("decline", "Decline", "The cell comes back unused.")


class Operate(Step[Board]):
    """Recruit, or draw cards."""

    NAME: Final = "operate"
    MOVES: ClassVar = {GO_AHEAD: "go ahead", DECLINE: "decline"}

    def task(self, board: Board) -> str:
        return f"act at {board.config.areas.titles[board.area]}"

    def prompt(self, board: Board, seat: int) -> str:
        return f"Your cell at {board.config.areas.titles[board.area]} may act."

    def play(self, board: Board, seat: int, move: int) -> None:
        spot = board.first_occupied(board.area)
        if move == DECLINE:
            decline(board, seat, spot)
            return
        board.send_home(spot)
        if board.area == RECRUITMENT:
            recruit(board, seat)
            if board.config.has_triggers:
                reward(board, RECRUITED, seat, 0, 0)
        else:
            _draw_cards(board, seat)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        if move == DECLINE:
            return decline_action()
        if board.area == RECRUITMENT:
            return explained("recruit", "Recruit", recruit_in_words(board.factions[seat]))
        count = _cards_to_be_had(board, seat)
        label = f"Draw {counted(count, f'{OPERATION_IDS[board.area]} card')}"
        return explained("draw", label, f"You keep {min(count, board.config.cards_kept)}.")


def _cards_to_be_had(board: Board, seat: int) -> int:
    available = board.decks[deck_of(board.area)].available()
    return min(cards_to_draw(board, seat, board.area), available)


def _draw_cards(board: Board, seat: int) -> None:
    deck = deck_of(board.area)
    board.drawn = [board.draw(deck, seat) for _ in range(_cards_to_be_had(board, seat))]
    narration.drew(board, seat, deck)
    board.keeps_left = min(board.config.cards_kept, len(board.drawn))
    if board.drawn:
        board.drawn_by = seat


def _discard_the_rest(board: Board) -> None:
    for card in board.drawn:
        board.decks[card.deck].discard(card.index, board.drawn_by)
    board.drawn = []
    board.drawn_by = NOBODY


class KeepCard(Step[Board]):
    """A move is one of the cards drawn."""

    NAME: Final = "keep_card"
    TASK = "choose a card to keep"
    IS_SEALED = True

    def prompt(self, board: Board, seat: int) -> str:
        if board.keeps_left > 1:
            return f"Keep {board.keeps_left} of these cards, one at a time."
        return "Keep one card. The rest are discarded face down."

    def moves(self, board: Board, seat: int) -> list[int]:
        return distinct_indexes(board.drawn)

    def every_move(self, board: Board) -> dict[int, str]:
        return named_by_card(board.config.cards_to_hold)

    def play(self, board: Board, seat: int, move: int) -> None:
        card = board.card(move)
        board.drawn.remove(card)
        board.keeps_left -= 1
        if card.role == INFLUENCE:
            play_influence_card(board, seat, card)
        else:
            board.factions[seat].hand.append(card)
            narration.kept(board, seat, card)
        if board.keeps_left == 0 or board.result is not None:
            _discard_the_rest(board)
        elif board.config.rules_version == 1:
            board.ask(KeepCard.NAME, seat)  # ahead of any crackdown that is due

    def describe(self, board: Board, seat: int, move: int) -> Action:
        card = board.card(move)
        label = f"Keep {card.name}"
        if card.role == INFLUENCE:
            return card_action("keep", card, label, "Played at once.")
        if card.role == MISSION:
            chance = chance_to_complete(board, seat, card, 1)
            action = card_action("keep", card, label, "for one cell, unaided", chance)
        else:
            action = card_action("keep", card, label)
        action.secret = True
        return action

    def why_not(self, board: Board, seat: int, verb: str, target: str) -> str:
        if verb == "decline":
            return "Having drawn, you must keep a card."
        return "You may keep only a card that you have just drawn." if verb == "keep" else ""


def _proceed_with_propaganda(board: Board) -> None:
    """Each faction says whether it goes ahead, and then one die serves them all."""
    while board.propagandists:
        seat = board.propagandists[0]
        if board.cells_in(PROPAGANDA, seat) > 0:
            board.ask(SpreadPropaganda.NAME, seat)
            return
        board.propagandists.pop(0)
    if board.first_occupied(PROPAGANDA) == NO_SPOT:
        board.area += 1
        return

    config = board.config
    spots = config.spots_of_area[PROPAGANDA]
    roll = board.chance.roll(D6, config.propaganda_spots)
    heard = board.spots[spots[roll - 1]]
    narration.propaganda_rolled(board, roll, heard)
    for spot in spots:
        if board.spots[spot] != NOBODY:
            board.send_home(spot)
    if heard != NOBODY:
        board.factions[heard].propaganda_influence += config.propaganda_influence
        reward(board, PROPAGANDA_HEARD, heard, config.propaganda_influence, config.propaganda_steps)


class SpreadPropaganda(Step[Board]):
    """A move from 0 up is a spot whose cell is called back."""

    NAME: Final = "spread_propaganda"
    TASK = "act at Propaganda"

    def prompt(self, board: Board, seat: int) -> str:
        return "Spread your propaganda? One die is rolled for everyone."

    def moves(self, board: Board, seat: int) -> list[int]:
        moves: list[int] = [GO_AHEAD]
        for spot in board.config.spots_of_area[PROPAGANDA]:
            if board.spots[spot] == seat:
                moves.append(spot)
        return moves

    def every_move(self, board: Board) -> dict[int, str]:
        names, spots = board.config.spot_names(), board.config.spots_of_area[PROPAGANDA]
        return {GO_AHEAD: "roll"} | {spot: f"decline {names[spot]}" for spot in spots}

    def play(self, board: Board, seat: int, move: int) -> None:
        if move == GO_AHEAD:
            board.propagandists.pop(0)
            board.tell_seat("propaganda", seat, "spreads propaganda")
        else:
            decline(board, seat, move)

    def describe(self, board: Board, seat: int, move: int) -> Action:
        config = board.config
        if move != GO_AHEAD:
            number = config.propaganda_number(move)
            return explained(f"decline:{number}", f"Decline on {number}")
        numbers = [str(config.propaganda_number(spot)) for spot in self.moves(board, seat)[1:]]
        return explained(
            "propaganda",
            f"Spread propaganda on {listed(numbers)}",
            f"to gain {config.propaganda_influence} influence",
            len(numbers) / config.propaganda_spots,
        )

"""Turns what happens into events. Each function does nothing while nobody listens."""

from backroom.core.data import NOBODY, JsonObject
from backroom.core.events import Words
from backroom.core.outcome import Outcome
from backroom.core.wording import counted, listed

from ..state.board import Board
from ..state.cards import Card, names_of
from ..state.names import DECK_IDS, PROPAGANDA
from ..state.reckoning import number_to_beat
from ..state.sentences import Holder
from ..state.setting import with_article
from ..state.vocabulary import FACTION


def tell_card(board: Board, kind: str, seat: int, verb: str, card: Card, beats: int = 1) -> None:
    """Say that a seat did something with a card that all can see."""
    if board.events is not None:
        data: JsonObject = {"seat": seat, "card": card.name}
        board.tell(kind, [seat, f" {verb} {card.name}."], data, beats=beats)


def tell_count(board: Board, kind: str, seat: int, verb: str, count: int, noun: str) -> None:
    if board.events is not None and count > 0:
        words: Words = [seat, f" {verb} {counted(count, noun)}."]
        board.tell(kind, words, {"seat": seat, "count": count})


def factions_dealt(board: Board) -> None:
    if board.events is not None:
        for seat, faction in enumerate(board.factions):
            sheet = board.config.factions[faction.colour]
            power = f" Its power: {sheet.text}" if sheet.sentences else ""
            words: Words = [seat, f" leads {with_article(sheet.name)}.{power}"]
            board.tell("faction", words, {"seat": seat})


def words_left_out(board: Board) -> None:
    if board.events is not None and board.config.design.only_words():
        board.tell("left_out", [board.config.design.left_out_in_words()])


def took_effect(board: Board, seat: int, holder: Holder) -> None:
    if board.events is not None:
        words: Words = [f"{holder.name} takes effect."]
        if holder.role == FACTION:
            words = [seat, f" uses the power of {with_article(holder.name)}."]
        data: JsonObject = {"seat": seat, "source": holder.name, "role": holder.role}
        board.tell("effect", words, data, beats=1)


def turn_began(board: Board) -> None:
    if board.events is not None:
        words: Words = [f"Turn {board.turn}: ", board.start_player, " goes first."]
        board.tell("turn", words, {"turn": board.turn, "seat": board.start_player})


def spot_in_words(board: Board, spot: int) -> str:
    area = board.config.area_of_spot[spot]
    if area == PROPAGANDA:
        return f"Propaganda {board.config.propaganda_number(spot)}"
    return board.config.areas.in_words(area)


def tell_spot(board: Board, kind: str, seat: int, verb: str, spot: int) -> None:
    if board.events is not None:
        words: Words = [seat, f" {verb} {spot_in_words(board, spot)}."]
        board.tell(kind, words, {"seat": seat, "spot": spot})


def drew(board: Board, seat: int, deck: int) -> None:
    if board.events is None:
        return
    what = counted(len(board.drawn), f"{DECK_IDS[deck]} card")
    data: JsonObject = {"seat": seat, "deck": DECK_IDS[deck], "count": len(board.drawn)}
    board.tell("draw", [seat, f" draws {what}."], data)
    saw(board, seat, board.drawn)


def saw(board: Board, seat: int, cards: list[Card]) -> None:
    if board.events is not None and cards:
        words: Words = [seat, f" sees {listed(names_of(cards))}."]
        data: JsonObject = {"seat": seat, "cards": names_of(cards)}
        board.whisper("see", seat, words, data)


def kept(board: Board, seat: int, card: Card) -> None:
    if board.events is not None:
        board.tell_seat("keep", seat, "keeps a card face down")
        data: JsonObject = {"seat": seat, "card": card.name}
        board.whisper("kept", seat, [seat, f" keeps {card.name}."], data)


def took(board: Board, seat: int, deck: int, taken: list[Card]) -> None:
    if board.events is None:
        return
    what = counted(len(taken), f"{DECK_IDS[deck]} card")
    data: JsonObject = {"seat": seat, "deck": DECK_IDS[deck], "count": len(taken)}
    board.tell("take", [seat, f" takes {what}."], data)
    saw(board, seat, taken)


def showed(board: Board, seat: int, cards: list[Card]) -> None:
    if board.events is not None and cards:
        data: JsonObject = {"seat": seat, "cards": names_of(cards)}
        board.tell("show", [seat, f" must show {listed(names_of(cards))}."], data)


def propaganda_rolled(board: Board, roll: int, seat: int) -> None:
    if board.events is None:
        return
    words: Words = [f"The propaganda die shows {roll}: "]
    words += ["nobody is heard."] if seat == NOBODY else [seat, " is heard across the city."]
    data: JsonObject = {"roll": roll, "seat": None if seat == NOBODY else seat}
    board.tell("propaganda_roll", words, data, beats=2)


def reconnoitred(board: Board, seat: int, roll: int, success: bool) -> None:
    if board.events is None:
        return
    result = "earns a marker" if success else "is seen, so the cell goes to the sleeper area"
    place = board.config.areas.in_words(board.area)
    words: Words = [seat, f" reconnoitres {place}, rolls {roll} and {result}."]
    data: JsonObject = {"seat": seat, "area": board.config.areas.ids[board.area], "roll": roll}
    data |= {"number": board.config.recon_number, "success": success}
    board.tell("recon_roll", words, data, beats=2)


def _tell_mission(board: Board, kind: str, deed: str, more: JsonObject, beats: int) -> None:
    """Each event of a mission says how it stands, so that it can be shown as it unfolds."""
    if board.events is not None:
        mission = board.current_mission()
        data = {"seat": mission.seat, "mission": mission_facts(board), **more}
        board.tell(kind, [mission.seat, f" {deed}."], data, beats=beats)


def mission_facts(board: Board) -> JsonObject:
    """The mission under way. All of it is public."""
    mission = board.current_mission()
    enemy = mission.enemy
    return {
        "seat": mission.seat,
        "card": mission.card.name,
        "area": board.config.areas.ids[mission.card.area],
        "strength": mission.strength,
        "unhurt": mission.unhurt,
        "wounded": mission.wounded,
        "prerequisites": names_of(mission.prerequisites),
        "beaten": names_of(mission.beaten),
        "enemy": None if enemy is None else enemy.name,
        "number": None
        if enemy is None
        else number_to_beat(board, mission.seat, enemy, mission.card.area),
        "roll": mission.roll if enemy is not None else None,
    }


def mission_began(board: Board) -> None:
    if board.events is not None:
        mission = board.current_mission()
        cells = "one cell" if mission.cells() == 1 else "both cells"
        place = board.config.areas.in_words(mission.card.area)
        deed = f"sends {cells} on {mission.card.name} at {place}"
        _tell_mission(board, "mission", deed, {}, 2)


def met_enemy(board: Board) -> None:
    if board.events is not None:
        mission = board.current_mission()
        number = number_to_beat(board, mission.seat, mission.facing(), mission.card.area)
        deed = f"meets {mission.facing().name} and must roll below {number}"
        _tell_mission(board, "enemy", deed, {}, 1)


def rolled(board: Board, dice: list[int], bonus: int, success: bool) -> None:
    if board.events is not None:
        deed = f"rolls {listed([str(die) for die in dice])}"
        if bonus:
            deed += f", lowered to {board.current_mission().roll},"
        deed += " and gets past" if success else " and falls short"
        _tell_mission(board, "mission_roll", deed, {"dice": dice, "success": success}, 2)


def lowered(board: Board, success: bool) -> None:
    if board.events is not None:
        verdict = "and gets past" if success else "which is not yet enough"
        deed = f"lowers the roll to {board.current_mission().roll}, {verdict}"
        _tell_mission(board, "lowered", deed, {"success": success}, 2)


def mission_turned(board: Board, kind: str, deed: str) -> None:
    """A hit, or the mission's end."""
    _tell_mission(board, kind, deed, {}, 2 if kind != "hit" else 1)


def influence_changed(board: Board, seat: int, change: int) -> None:
    if board.events is not None and change != 0:
        total = board.factions[seat].influence
        verb = "gains" if change > 0 else "loses"
        words: Words = [seat, f" {verb} {abs(change)} influence and now has {total}."]
        board.tell("influence", words, {"seat": seat, "change": change})


def track_fell(board: Board, steps: int) -> None:
    if board.events is not None:
        words: Words = [f"The track falls {counted(steps, 'step')} to {board.track}."]
        board.tell("track", words, {"steps": steps, "space": board.track})


def crackdown_drawn(board: Board, card: Card) -> None:
    if board.events is not None:
        words: Words = [f"A red line is crossed. Crackdown: {card.name}. {card.text}"]
        board.tell("crackdown", words, {"card": card.name}, beats=5)


def condition_lifted(board: Board, card: Card) -> None:
    board.tell("lifted", [f"{card.name} is over."], {"card": card.name})


def game_ended(board: Board, outcome: Outcome) -> None:
    if board.events is None:
        return
    words: Words = []
    for place, seat in enumerate(outcome.winners):
        words += [" and ", seat] if place else [seat]
    if outcome.winners:
        words.append(" will lead the rising. ")
    words.append(outcome.reason)
    board.tell("end", words, {"winners": list(outcome.winners)})

"""Turns checked rows into cards and a track, and refuses what the rules could not play."""

from typing import Final

from backroom.core.content import Content, Row, fault_at, raise_faults
from backroom.core.errors import quote
from backroom.core.options import whole_number
from backroom.core.threads import let_other_threads_run
from backroom.core.wording import listed

from ..rules.effects.catalogue import EFFECTS, INFLUENCE_EFFECTS
from ..rules.effects.deeds import reward_text
from ..rules.effects.effect import Effect
from ..state.cards import CRACKDOWN, ENEMY, INFLUENCE, ITEM, MISSION, TACTIC, Card, words_in
from ..state.config import Track
from ..state.names import AREA_IDS, DECK_IDS, NO_AREA, area_in_words

ROLE_BY_DECK: Final = (ITEM, MISSION, TACTIC, ENEMY, CRACKDOWN)
_ON_EVERY_CARD: Final = ("name", "copies", "effect", "flavour")


class _MissionEffect(Effect):
    REQUIRES = ("location", "strength")
    ALLOWS = ("needs", "influence", "steps")

    def text(self, card: Card) -> str:
        enemies = "1 enemy" if card.strength == 1 else f"{card.strength} enemies"
        needs = f" Needs {listed(card.needs)}." if card.needs else ""
        return f"Get past {enemies} at {area_in_words(card.area)}.{needs} {reward_text(card)}"


class _EnemyEffect(Effect):
    REQUIRES = ("number", "enemy_type")

    def text(self, card: Card) -> str:
        return f"Roll below {card.number}."


_EFFECT_BY_ROLE: Final[dict[str, Effect]] = {MISSION: _MissionEffect(), ENEMY: _EnemyEffect()}


def read_content(content: Content, players: int) -> tuple[list[Card], Track]:
    cards: list[Card] = []
    faults: list[str] = []
    for deck, sheet in enumerate(DECK_IDS):
        for place, row in enumerate(content[sheet]):
            let_other_threads_run()
            role = INFLUENCE if row.get("effect") in INFLUENCE_EFFECTS else ROLE_BY_DECK[deck]
            card = Card(len(cards), deck, place, role, row)
            cards.append(card)
            row_faults = _column_faults(card, row)
            faults += row_faults
            if not row_faults:
                card.text = effect_of(card).text(card).strip()
    faults += _faults_between_cards(cards)
    track = _read_track(content["track"], players, faults)
    raise_faults(faults)
    return cards, track


def effect_of(card: Card) -> Effect:
    return _EFFECT_BY_ROLE.get(card.role) or EFFECTS[card.effect]


def card_fault(card: Card, column: str, problem: str) -> str:
    return fault_at(DECK_IDS[card.deck], card.place, column, problem)


def _column_faults(card: Card, row: Row) -> list[str]:
    """A column that the effect needs must be filled, and one that it would ignore must not be."""
    effect = effect_of(card)
    required = list(effect.REQUIRES) + (["kind"] if card.role == ITEM else [])
    used = required + list(effect.ALLOWS) + list(_ON_EVERY_CARD)
    faults: list[str] = []
    for column, value in row.items():
        if column in required and not value:
            faults.append(card_fault(card, column, f"The effect {card.effect} needs a value here."))
        elif value and column not in used:
            faults.append(
                card_fault(card, column, f"The effect {card.effect} has no use for this.")
            )
    if len(words_in(card.kind)) > 1:
        faults.append(card_fault(card, "kind", "An item has one kind, in one word."))
    areas = effect.AREAS
    if card.area != NO_AREA and AREA_IDS[card.area] not in areas:
        faults.append(
            card_fault(card, "area", f"The effect {card.effect} takes {', '.join(areas)}.")
        )
    return faults


def _faults_between_cards(cards: list[Card]) -> list[str]:
    names: set[str] = set()
    faults: list[str] = []
    for card in cards:
        if card.name in names:
            faults.append(card_fault(card, "name", "Another card has this name."))
        names.add(card.name)
    if not any(card.role == ENEMY and card.copies > 0 for card in cards):
        faults.append("enemy: The deck needs at least one card.")
    return faults


def _read_track(rows: list[Row], players: int, faults: list[str]) -> Track:
    """The track for this many players. Adds the faults of every row to `faults`."""
    tracks: dict[int, Track] = {}
    for place, row in enumerate(rows):
        count = int(row["players"])
        track = Track(int(row["length"]), [])
        if count in tracks:
            faults.append(
                fault_at("track", place, "players", f"Another row is for {count} players.")
            )
        tracks[count] = track
        for word in words_in(row["red_lines"]):
            line = whole_number(word.removesuffix(".0"))
            if line is not None and 0 < line < track.length and line not in track.red_lines:
                track.red_lines.append(line)
            else:
                problem = (
                    f"Give different whole numbers from 1 to {track.length - 1}, not {quote(word)}."
                )
                faults.append(fault_at("track", place, "red_lines", problem))
        track.red_lines.sort(reverse=True)
    if players not in tracks:
        faults.append(f"track: There is no row for {players} players.")
    return tracks.get(players, Track(1, []))

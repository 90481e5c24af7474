"""Every pile's cards, with every observer's knowledge of them."""

from typing import Any, Final

from backroom.authoring._secrets.bits import has, members
from backroom.authoring._secrets.catalog import Catalog
from backroom.authoring._secrets.dealing import deal_copies, supposed_knowledge
from backroom.authoring._secrets.knowledge import (
    UNSEEN,
    Knowledge,
    first_knowledge,
    load_knowledge,
)
from backroom.core.chance import Chance
from backroom.core.data import EVERYONE, NOBODY
from backroom.core.generator import Generator

DRAWS: Final = 1
"""The stream of chance that cards come from."""


class Piles:
    """An ordered pile's `faces` run from the bottom up, and a hand's are sorted.

    A shuffle settles nothing. It marks the pile's cards as *loose*, and chance picks each one only
    when it is reached. So a record holds only the draws that mattered, and a save no deck's order.
    """

    def __init__(
        self,
        catalog: Catalog,
        faces: list[list[int]],
        loose_from: list[int],
        loose_count: list[int],
        knowledge: list[Knowledge],
        glimpses: list[list[int]],
    ) -> None:
        self._catalog = catalog
        self.faces = faces
        self._loose_from = loose_from
        self._loose_count = loose_count
        self.knowledge = knowledge
        self._glimpses = glimpses
        """A hand, a seat, and how many of its cards that seat was shown since one last left it.

        Everyone knows that much, but not which cards they were. It is replaced, never changed.
        """

    def clone(self) -> "Piles":
        return Piles(
            self._catalog,
            [faces.copy() for faces in self.faces],
            self._loose_from.copy(),
            self._loose_count.copy(),
            [each.clone() for each in self.knowledge],
            self._glimpses,
        )

    def is_loose(self, pile: int, index: int) -> bool:
        return 0 <= index - self._loose_from[pile] < self._loose_count[pile]

    def is_known(self, pile: int, observer: int) -> bool:
        for slot in self.knowledge[observer].piles[pile]:
            if slot.face == UNSEEN:
                return False
        return True

    # Moving

    def move_from(
        self, source: int, index: int, to: int, is_under: bool, seers: int, chance: Chance
    ) -> int:
        """Move the card at this place of an ordered pile. Gives its face."""
        self.settle(source, index, seers, chance)
        face = self.faces[source].pop(index)
        if index < self._loose_from[source]:
            self._loose_from[source] -= 1
        self._put(face, to, is_under)
        backs = self._catalog.copies_with_back_of[face]
        for observer, known in enumerate(self.knowledge):
            seen = face if has(seers, observer) else UNSEEN
            slot = known.take_in_order(source, index, seen, backs, seers)
            known.piles[to].insert(0 if is_under else len(known.piles[to]), slot)
        return face

    def move_from_among(self, source: int, face: int, to: int, is_under: bool, seers: int) -> None:
        """Move a card out of a hand, or out of a pile that has just been shuffled."""
        self.faces[source].remove(face)
        self._forget_glimpses_of(source)
        if self._loose_count[source]:
            self._loose_count[source] -= 1
        self._put(face, to, is_under)
        backs = self._catalog.copies_with_back_of[face]
        for observer, known in enumerate(self.knowledge):
            seen = face if has(seers, observer) else UNSEEN
            slot = known.take_from_among(source, seen, backs, seers)
            known.piles[to].insert(0 if is_under else len(known.piles[to]), slot)

    def join_hands(self, source: int, to: int) -> None:
        self.faces[to] = sorted(self.faces[to] + self.faces[source])
        self.faces[source] = []
        self._forget_glimpses_of(source)
        for known in self.knowledge:
            known.piles[to] += known.piles[source]
            known.piles[source] = []

    def exchange(self, one: int, other: int) -> None:
        """Both are hands, or both are ordered."""
        self._forget_glimpses_of(one)
        self._forget_glimpses_of(other)
        rows: list[list[Any]] = [self.faces, self._loose_from, self._loose_count]
        for known in self.knowledge:
            rows.append(known.piles)
        for row in rows:
            row[one], row[other] = row[other], row[one]

    def shuffle(self, pile: int) -> None:
        self.faces[pile].sort()
        self._loose_from[pile], self._loose_count[pile] = 0, len(self.faces[pile])
        for known in self.knowledge:
            known.shuffle(pile)

    # Showing

    def show_top(self, pile: int, count: int, seers: int, chance: Chance) -> list[int]:
        """Of an ordered pile. Gives the faces from the top down."""
        faces = self.faces[pile]
        shown: list[int] = []
        for index in range(len(faces) - 1, len(faces) - 1 - count, -1):
            self.settle(pile, index, seers, chance)
            shown.append(faces[index])
            for observer, known in enumerate(self.knowledge):
                seen = faces[index] if has(seers, observer) else UNSEEN
                known.see_in_order(pile, index, seen, seers)
        return shown

    def show_among(self, hand: int, faces: list[int], seers: int) -> None:
        if len(faces) < len(self.faces[hand]) and seers != self._catalog.everyone:
            guests = members(seers & ~self._catalog.piles[hand].viewers)
            self._glimpses = sorted(self._glimpses + [[hand, it, len(faces)] for it in guests])
        for observer, known in enumerate(self.knowledge):
            if has(seers, observer):
                known.see_among(hand, faces, seers)
            elif len(faces) == len(self.faces[hand]):
                known.note_all_shown(hand, seers)

    def rule_out(self, pile: int, faces: list[int]) -> None:
        copies = 0
        for face in faces:
            copies |= self._catalog.copies_of_face[face]
        for known in self.knowledge:
            known.rule_out(pile, copies)

    # Chance

    def pick(self, faces: list[int], seers: int, chance: Chance) -> int:
        codes = [self._catalog.codes[face] for face in faces]
        return faces[codes.index(chance.pick(DRAWS, codes, self._witness(seers)))]

    def settle(self, pile: int, index: int, seers: int, chance: Chance) -> None:
        """Settle the loose cards from the top down, as far as this place."""
        faces, start = self.faces[pile], self._loose_from[pile]
        while self.is_loose(pile, index):
            end = start + self._loose_count[pile]
            face = self.pick(faces[start:end], seers, chance)
            faces.insert(end - 1, faces.pop(faces.index(face, start)))
            self._loose_count[pile] -= 1

    def redeal(self, observer: int, generator: Generator) -> None:
        catalog, known = self._catalog, self.knowledge[observer]
        deal = deal_copies(known, generator)
        for pile, copies in enumerate(deal):
            faces = self.faces[pile] = [catalog.face_of_copy[copy] for copy in copies]
            if catalog.piles[pile].is_ordered:
                start = self._loose_from[pile]
                end = start + self._loose_count[pile]
                faces[start:end] = sorted(faces[start:end])
            else:
                faces.sort()
        others = [each for each in range(len(self.knowledge)) if each != observer]
        self.knowledge = supposed_knowledge(catalog, known, deal, others)
        self.knowledge.insert(observer, known)
        self._make_up_glimpses(observer, generator)

    def save(self) -> dict[str, Any]:
        saved: dict[str, Any] = {
            "faces": [faces.copy() for faces in self.faces],
            "loose_from": self._loose_from.copy(),
            "loose_count": self._loose_count.copy(),
            "knowledge": [each.save() for each in self.knowledge],
        }
        if self._glimpses:
            saved["glimpses"] = [each.copy() for each in self._glimpses]
        return saved

    def _forget_glimpses_of(self, hand: int) -> None:
        if self._glimpses:
            self._glimpses = [each for each in self._glimpses if each[0] != hand]

    def _make_up_glimpses(self, observer: int, generator: Generator) -> None:
        """In a made-up deal, each seat knows as many of a hand's cards as it was shown."""
        totals: dict[tuple[int, int], int] = {}
        for hand, seat, count in self._glimpses:
            if seat != observer and not has(self._catalog.piles[hand].viewers, observer):
                totals[hand, seat] = totals.get((hand, seat), 0) + count
        for (hand, seat), total in totals.items():
            known, unseen = self.knowledge[seat], self.faces[hand].copy()
            seen = [slot.face for slot in known.in_order(hand) if slot.face != UNSEEN]
            for face in seen:
                unseen.remove(face)
            while unseen and len(seen) < total:
                seen.append(generator.take(unseen))
            known.see_among(hand, seen, 0)

    def _put(self, face: int, pile: int, is_under: bool) -> None:
        faces = self.faces[pile]
        if not self._catalog.piles[pile].is_ordered:
            faces.append(face)
            faces.sort()
        elif is_under:
            faces.insert(0, face)
            self._loose_from[pile] += 1
        else:
            faces.append(face)

    def _witness(self, seers: int) -> int:
        """A record has room for only one seat that saw a draw."""
        if seers == self._catalog.everyone:
            return EVERYONE
        return members(seers)[0] if seers else NOBODY


def first_piles(catalog: Catalog) -> Piles:
    faces = [kind.first_faces.copy() for kind in catalog.piles]
    knowledge = [first_knowledge(catalog) for _ in range(catalog.spectator + 1)]
    return Piles(catalog, faces, [0] * len(faces), [len(each) for each in faces], knowledge, [])


def load_piles(catalog: Catalog, saved: dict[str, Any]) -> Piles:
    return Piles(
        catalog,
        [list(faces) for faces in saved["faces"]],
        list(saved["loose_from"]),
        list(saved["loose_count"]),
        [load_knowledge(catalog, each) for each in saved["knowledge"]],
        [list(each) for each in saved.get("glimpses", [])],
    )

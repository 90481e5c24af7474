"""What one observer knows of where the cards are.

It is only ever told what that observer sees, so it cannot hold a secret. It never rules out the
truth. It may fail to rule out a deal that only a long chain of reasoning would.
"""

from typing import Any, Final

from backroom.authoring._secrets.bits import members, only, size_of
from backroom.authoring._secrets.catalog import Catalog

UNSEEN: Final = -1
"""Stands where a face would."""
_HEX: Final = 16
_DIGEST_BASE: Final = 1_000_003
_DIGEST_MODULUS: Final = 1_000_000_000_039
"""Both are primes."""


class Slot:
    """One card of a pile, as an observer knows it. It never changes.

    `copies` are those that it may be: just one, if its `face` is seen. `watchers` are the observers
    who are known to have seen it, and to know it still.
    """

    def __init__(self, copies: int, face: int, watchers: int) -> None:
        self.copies = copies
        self.face = face
        self.watchers = watchers

    def watched_by(self, watchers: int) -> "Slot":
        return self if watchers == self.watchers else Slot(self.copies, self.face, watchers)


class Knowledge:
    """An ordered pile's slots are in its order, from the bottom. A hand's order means nothing."""

    def __init__(self, catalog: Catalog, piles: list[list[Slot]], placed: int, met: int) -> None:
        self._catalog = catalog
        self.piles = piles
        self._placed = placed
        """The copies that are in seen slots. Other slots may still list them, for speed."""
        self._met = met
        """The copies that have been seen at any time."""

    def clone(self) -> "Knowledge":
        piles = [pile.copy() for pile in self.piles]
        return Knowledge(self._catalog, piles, self._placed, self._met)

    # Asking

    def possible(self, slot: Slot) -> int:
        return slot.copies & ~self._placed if slot.face == UNSEEN else slot.copies

    def in_order(self, pile: int) -> list[Slot]:
        """A hand is sorted, so that nothing can depend on how its slots came to lie."""
        slots = self.piles[pile]
        return slots if self._catalog.piles[pile].is_ordered else sorted(slots, key=self._rank)

    def lost_from_sight(self) -> list[tuple[int, list[int]]]:
        """For each card that was seen and then mixed with others: its face, and where it may be."""
        lost = members(self._met & ~self._placed)
        unseen = [self._unseen_in(pile) for pile in self.piles] if lost else []
        return sorted(
            [
                (
                    self._catalog.face_of_copy[copy],
                    [pile for pile, copies in enumerate(unseen) if copies & only(copy)],
                )
                for copy in lost
            ]
        )

    def digest(self) -> int:
        """Almost surely another number for any other knowledge."""
        digest = 0
        for kind, slots in zip(self._catalog.piles, self.piles, strict=True):
            copies = [self.possible(slot) % _DIGEST_MODULUS for slot in slots]
            for each in copies if kind.is_ordered else sorted(copies):
                digest = (digest * _DIGEST_BASE + each) % _DIGEST_MODULUS
        return digest

    # Being told

    def take_in_order(self, pile: int, index: int, face: int, backs: int, seers: int) -> Slot:
        """`face` is `UNSEEN` unless this observer is among the `seers`. All see a card's back."""
        slot = self.piles[pile].pop(index)
        slot = self._with_back(slot, backs) if face == UNSEEN else self._identified(slot, face)
        return slot.watched_by(slot.watchers | seers)

    def take_from_among(self, pile: int, face: int, backs: int, seers: int) -> Slot:
        """One card leaves a pile, and nobody can tell from which place in it."""
        slots = self.piles[pile]
        alike = [index for index, slot in enumerate(slots) if self.possible(slot) & backs]
        if len(alike) == 1:
            return self.take_in_order(pile, alike[0], face, backs, seers)
        if face == UNSEEN:
            self._mix(slots, alike, seers, False)
            return self.take_in_order(pile, alike[0], face, backs, seers)
        if seers != self._catalog.everyone:
            for index in alike:
                slots[index] = slots[index].watched_by(slots[index].watchers & seers)
        return self._take_seen(slots, face).watched_by(seers)

    def see_in_order(self, pile: int, index: int, face: int, seers: int) -> None:
        slots = self.piles[pile]
        slot = slots[index] if face == UNSEEN else self._identified(slots[index], face)
        slots[index] = slot.watched_by(slot.watchers | seers)

    def see_among(self, pile: int, faces: list[int], seers: int) -> None:
        """Some of a hand's cards are shown, this observer being one of the `seers`."""
        slots = self.piles[pile]
        seers |= self._watchers_of_all(slots)
        shown: list[Slot] = []
        for face in faces:
            shown.append(self._take_seen(slots, face))
        slots.extend([slot.watched_by(slot.watchers | seers) for slot in shown])

    def note_all_shown(self, pile: int, seers: int) -> None:
        self.piles[pile] = [slot.watched_by(slot.watchers | seers) for slot in self.piles[pile]]

    def rule_out(self, pile: int, copies: int) -> None:
        slots = self.piles[pile]
        for index, slot in enumerate(slots):
            if slot.face == UNSEEN and slot.copies & copies:
                slots[index] = Slot(slot.copies & ~copies, UNSEEN, slot.watchers)

    def shuffle(self, pile: int) -> None:
        slots = self.piles[pile]
        if len(slots) > 1:
            self._mix(slots, list(range(len(slots))), 0, True)

    # Saving

    def save(self) -> dict[str, Any]:
        """A run of slots that are alike is its length, its copies, its face and its watchers."""
        piles: list[list[list[Any]]] = []
        for pile in range(len(self.piles)):
            runs: list[list[Any]] = []
            for slot in self.in_order(pile):
                saved = [format(self.possible(slot), "x"), slot.face, slot.watchers]
                if runs and runs[-1][1:] == saved:
                    runs[-1][0] += 1
                else:
                    runs.append([1, *saved])
            piles.append(runs)
        return {"piles": piles, "met": format(self._met, "x")}

    # Reasoning

    def _rank(self, slot: Slot) -> tuple[bool, int, int, int, int]:
        """Seen cards come first, and then those that are known most narrowly."""
        copies = self.possible(slot)
        return slot.face == UNSEEN, slot.face, size_of(copies), copies, slot.watchers

    def _unseen_in(self, slots: list[Slot]) -> int:
        copies = 0
        for slot in slots:
            if slot.face == UNSEEN:
                copies |= slot.copies
        return copies & ~self._placed

    def _watchers_of_all(self, slots: list[Slot]) -> int:
        watchers = self._catalog.everyone
        for slot in slots:
            watchers &= slot.watchers
        return watchers

    def _with_back(self, slot: Slot, backs: int) -> Slot:
        is_known = slot.copies & backs == slot.copies
        return slot if is_known else Slot(slot.copies & backs, UNSEEN, slot.watchers)

    def _take_seen(self, slots: list[Slot], face: int) -> Slot:
        """Any slot that could have this face may be the one, so the narrowest stands for it.

        The others may then be whatever it could have been. Each watcher of any has one fewer.
        """
        wanted = self._catalog.copies_of_face[face]
        suspects = [slot for slot in slots if self.possible(slot) & wanted]
        if len(suspects) == 1 and suspects[0].face == face:
            slots.remove(suspects[0])
            return suspects[0]
        watchers_of_all = self._watchers_of_all(slots)
        slots[:] = [slot for slot in slots if not self.possible(slot) & wanted]
        suspects.sort(key=self._rank)
        taken, has_one_fewer = suspects[0], suspects[0].watchers
        spread = self.possible(taken) if taken.face == UNSEEN else 0
        candidates = taken.copies
        for slot in suspects[1:]:
            slots.append(Slot(slot.copies | spread, slot.face, slot.watchers & has_one_fewer))
            has_one_fewer |= slot.watchers
            candidates |= slot.copies
        if taken.face == face:
            return taken
        return self._identified(Slot(candidates, UNSEEN, watchers_of_all), face)

    def _identified(self, slot: Slot, face: int) -> Slot:
        if slot.face == face:
            return slot
        candidates = self.possible(slot) & self._catalog.copies_of_face[face]
        copy = candidates if size_of(candidates) == 1 else self._one_of(candidates)
        self._placed |= copy
        self._met |= copy
        return Slot(copy, face, slot.watchers)

    def _one_of(self, copies: int) -> int:
        """Copies cannot be told apart, so any of them may now be where the chosen one might."""
        slots = [slot for pile in self.piles for slot in pile if slot.face == UNSEEN]
        ranks = [
            (len([slot for slot in slots if slot.copies & only(it)]), not self._met & only(it), it)
            for it in members(copies)
        ]
        chosen = only(min(ranks)[-1])
        for pile in self.piles:
            for index, slot in enumerate(pile):
                if slot.copies & chosen and slot.copies & copies != copies:
                    pile[index] = Slot(slot.copies | copies, UNSEEN, slot.watchers)
        return chosen

    def _mix(self, slots: list[Slot], indexes: list[int], seers: int, is_shuffle: bool) -> None:
        """The first of these may now be any of them, and in a shuffle so may the rest.

        Otherwise each of the rest is what it was, or else the narrowest, which made way for it.
        Only the `seers` can still follow them.
        """
        mixed = sorted([slots[index] for index in indexes], key=self._rank)
        watchers = self._watchers_of_all(mixed) & seers
        face = mixed[0].face
        if face != UNSEEN and all(slot.face == face for slot in mixed):
            for index, slot in zip(indexes, mixed, strict=True):
                slots[index] = slot.watched_by(watchers)
            return
        possible = [self.possible(slot) for slot in mixed]
        copies = 0
        for each in possible:
            copies |= each
        freed = copies & self._placed
        if freed:
            self._placed &= ~freed
            for pile in range(len(self.piles)):
                self.rule_out(pile, freed)
        for place, index in enumerate(indexes):
            own = copies if is_shuffle or place == 0 else possible[place] | possible[0]
            slots[index] = Slot(own, UNSEEN, watchers)


def first_knowledge(catalog: Catalog) -> Knowledge:
    piles = [
        [Slot(copies, UNSEEN, 0)] * len(kind.first_faces)
        for kind, copies in zip(catalog.piles, catalog.first_copies, strict=True)
    ]
    return Knowledge(catalog, piles, 0, 0)


def knowledge_of_slots(catalog: Catalog, piles: list[list[Slot]], met: int) -> Knowledge:
    placed = 0
    for pile in piles:
        for slot in pile:
            if slot.face != UNSEEN:
                placed |= slot.copies
    return Knowledge(catalog, piles, placed, met | placed)


def load_knowledge(catalog: Catalog, saved: dict[str, Any]) -> Knowledge:
    piles: list[list[Slot]] = []
    for runs in saved["piles"]:
        slots: list[Slot] = []
        for length, copies, face, watchers in runs:
            slots += [Slot(int(copies, _HEX), face, watchers)] * length
        piles.append(slots)
    return knowledge_of_slots(catalog, piles, int(saved["met"], _HEX))

"""What never changes in a game: its cards, and the kind of each pile."""

from backroom.authoring._secrets.bits import only


class PileKind:
    """`viewers` always see what is in it. A pile that is not `ordered` is held like a hand."""

    def __init__(self, is_ordered: bool, viewers: int, first_faces: list[int]) -> None:
        self.is_ordered = is_ordered
        self.viewers = viewers
        self.first_faces = sorted(first_faces)


class Catalog:
    """`codes` and `backs` have an entry for each face: its number in a record, and its sheet's."""

    def __init__(
        self, players: int, codes: list[int], backs: list[int], piles: list[PileKind]
    ) -> None:
        self.spectator = players
        self.everyone = only(players + 1) - 1
        self.codes = codes
        self.piles = piles
        self.face_of_copy: list[int] = []
        self.first_copies: list[int] = []
        """By pile."""
        self.copies_of_face = [0] * len(codes)
        by_back = dict.fromkeys(backs, 0)
        for pile in piles:
            copies = 0
            for face in pile.first_faces:
                copy = only(len(self.face_of_copy))
                self.face_of_copy.append(face)
                self.copies_of_face[face] |= copy
                by_back[backs[face]] |= copy
                copies |= copy
            self.first_copies.append(copies)
        self.copies_by_back = by_back
        self.copies_with_back_of = [by_back[back] for back in backs]
        """By face."""

    def with_the_same_backs(self, copies: int) -> int:
        alike = 0
        for each in self.copies_by_back.values():
            if each & copies:
                alike |= each
        return alike

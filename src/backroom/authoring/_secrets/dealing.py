"""Makes up a deal that agrees with all that one observer knows."""

from backroom.authoring._secrets.bits import has, members, only, size_of
from backroom.authoring._secrets.catalog import Catalog
from backroom.authoring._secrets.knowledge import UNSEEN, Knowledge, Slot, knowledge_of_slots
from backroom.core.generator import Generator


class _Group:
    """The unseen slots that may be the same copies, and the copies that they have been dealt."""

    def __init__(self, possible: int) -> None:
        self.possible = possible
        self.size = 0
        self.dealt: list[int] = []


def _narrowness(group: _Group) -> tuple[int, int]:
    return size_of(group.possible), group.possible


class _Dealing:
    """The narrowest groups go first. That is fair wherever two groups are nested or apart."""

    def __init__(self, groups: list[_Group], generator: Generator) -> None:
        self._groups = sorted(groups, key=_narrowness)
        self._generator = generator
        self._taken = 0

    def fill(self) -> None:
        for group in self._groups:
            free = members(group.possible & ~self._taken)
            for _ in range(min(group.size, len(free))):
                self._give(group, self._generator.take(free))
            while len(group.dealt) < group.size:
                if not self._find_one_more(group, [group]):
                    raise AssertionError("No deal agrees with what this seat knows.")

    def _give(self, group: _Group, copy: int) -> None:
        group.dealt.append(copy)
        self._taken |= only(copy)

    def _find_one_more(self, group: _Group, asked: list[_Group]) -> bool:
        """A free copy, or else one from another group that can find one more in its turn."""
        free = members(group.possible & ~self._taken)
        if free:
            self._give(group, self._generator.take(free))
            return True
        for other in self._groups:
            wanted = [copy for copy in other.dealt if has(group.possible, copy)]
            if wanted and other not in asked:
                asked.append(other)
                if self._find_one_more(other, asked):
                    copy = self._generator.take(wanted)
                    other.dealt.remove(copy)
                    group.dealt.append(copy)
                    return True
        return False


def deal_copies(knowledge: Knowledge, generator: Generator) -> list[list[int]]:
    """A copy for each slot of each pile, as `Knowledge.in_order` lists them."""
    groups: dict[int, _Group] = {}
    for pile in knowledge.piles:
        for slot in pile:
            if slot.face == UNSEEN:
                possible = knowledge.possible(slot)
                if possible not in groups:
                    groups[possible] = _Group(possible)
                groups[possible].size += 1
    _Dealing(list(groups.values()), generator).fill()
    return [
        [
            generator.take(groups[knowledge.possible(slot)].dealt)
            if slot.face == UNSEEN
            else slot.copies.bit_length() - 1
            for slot in knowledge.in_order(pile)
        ]
        for pile in range(len(knowledge.piles))
    ]


def supposed_knowledge(
    catalog: Catalog, knowledge: Knowledge, deal: list[list[int]], others: list[int]
) -> list[Knowledge]:
    """What each of the `others` would know of a made-up deal: the cards that they have watched."""
    supposed: list[list[list[Slot]]] = [[] for _ in others]
    for pile, copies in enumerate(deal):
        slots = knowledge.in_order(pile)
        seen = [
            Slot(only(copy), catalog.face_of_copy[copy], slot.watchers)
            for slot, copy in zip(slots, copies, strict=True)
        ]
        unseen = [
            Slot(catalog.with_the_same_backs(knowledge.possible(slot)), UNSEEN, slot.watchers)
            for slot in slots
        ]
        for other, piles in zip(others, supposed, strict=True):
            piles.append(
                [it if has(it.watchers, other) else unseen[at] for at, it in enumerate(seen)]
            )
    return [knowledge_of_slots(catalog, piles, 0) for piles in supposed]

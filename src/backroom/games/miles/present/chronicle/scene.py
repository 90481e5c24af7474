"""One scene, as its events come, and the chapter that it makes."""

from backroom.core.data import JsonObject
from backroom.core.wording import listed

from ...state.organizations import LEADER, size_of
from ...state.phrases import as_phrase, as_sentence, capitalised
from .book import Block, Chapter, Kind
from .cast import Cast
from .typed import closed, standing

_PORTS = {"dover": "Dover", "calais": "Calais", "both": "The Strait"}
_LONGEST_TITLE = 70


class Scene:
    def __init__(self, cast: Cast, number: int, framer: int, target: int) -> None:
        self.number = number
        self.framer = framer
        self.target = target
        self.setting: JsonObject = {}
        self.blocks: list[Block] = []
        self.folded: list[Block] = []
        self.is_framed_anew = False
        self._cast = cast
        self._present: dict[int, list[int]] = {framer: [], target: []}
        """Each seat's characters, the Active one first."""
        self._statuses: dict[tuple[int, int], list[str]] = {}
        """Those with which each character came."""
        self._called_on: dict[int, str] = {}
        self._sides: dict[int, int] = {}
        self._stakes: Block | None = None
        """Those of a Contest that has been called, and is not yet decided."""
        self._winners: list[int] = []
        self._verdict: Block | None = None
        self._fate: Block | None = None
        self._narrators: set[int] = set()
        """Who has written since the last Contest."""

    # Who is there

    def enter(self, seat: int, character: int, statuses: list[str]) -> None:
        present = self._present.setdefault(seat, [])
        present.insert(0 if character == LEADER else len(present), character)
        self._statuses[seat, character] = statuses.copy()

    def leave(self, seat: int, character: int) -> None:
        self._present[seat] = [it for it in self._present.get(seat, []) if it != character]

    def make_active(self, seat: int, character: int) -> None:
        self.leave(seat, character)
        self._present[seat].insert(0, character)

    def call_in(self, seat: int, is_big: bool) -> None:
        self._called_on[seat] = size_of(is_big)

    def active(self, seat: int) -> str:
        present = self._present.get(seat)
        return self._cast.character(seat, present[0]) if present else self._cast.players[seat]

    # What happens

    def narrate(self, seat: int, passage: Block) -> None:
        self.blocks.append(passage)
        self._narrators.add(seat)

    def call_contest(self, seat: int, stakes: str) -> None:
        self.drop_contest()
        if stakes:
            self._stakes = Block(Kind.AIM, closed(stakes), self._cast.players[seat], "At stake:")
            self.blocks.append(self._stakes)

    def drop_contest(self) -> None:
        """An objection can undo a call."""
        if self._stakes is not None:
            self._fold_away(self._stakes, "Stakes that were never contested:")
        self._stakes = None

    def reveal(self, seat: int, side: int, is_betrayal: bool) -> None:
        self._sides[seat] = side
        if is_betrayal:
            text = f"{self.active(seat)} turns double agent, and goes over to {self.active(side)}"
            self.blocks.append(Block(Kind.BETRAYAL, as_sentence(text)))

    def decide_contest(self, winner: int, is_tie: bool) -> None:
        loser = self.target if winner == self.framer else self.framer
        text = f"{'The Contest goes' if self._stakes is None else 'The stakes go'} to "
        text += self.active(winner)
        text += " on the toss of a coin" if is_tie else ""
        if backers := self._backers(winner):
            text += f", with the help of {backers}"
        if backers := self._backers(loser):
            text += f", though {self.active(loser)} is backed by {backers}"
        self.blocks.append(Block(Kind.DEED, closed(text)))
        self._winners.append(winner)
        self._stakes = None
        self._narrators = set()

    def award_victory(self) -> None:
        """With a Victory for each Contest, the goal is still settled once, after the last."""
        self.drop_contest()
        if self._verdict is not None:
            self.blocks.remove(self._verdict)
        self._verdict = Block(Kind.DEED, "")
        self.blocks.append(self._verdict)

    def settle_fate(self, fate: Block) -> None:
        self._fate = fate
        self.blocks.append(fate)

    def take_back_fate(self, correction: str) -> None:
        """The correction is told only if a passage may have built on that fate."""
        if self._fate is None:
            return
        since = self.blocks[self.blocks.index(self._fate) :]
        if any(it.kind == Kind.PASSAGE for it in since):
            self.blocks.append(Block(Kind.DEED, correction))
        self._fold_away(self._fate, "Taken back:")
        self._fate = None

    def _fold_away(self, block: Block, label: str) -> None:
        self.blocks.remove(block)
        self.folded.append(Block(Kind.ENTRY, block.text, block.signature, label))

    def _backers(self, side: int) -> str:
        return listed([self.active(seat) for seat, it in self._sides.items() if it == side])

    # The chapter

    def chapter(self) -> Chapter:
        if self._verdict is not None:
            self._verdict.text = self._what_came_of_the_goal()
        port = _PORTS.get(self.setting.get("port", ""), "")
        where, when = (as_phrase(self._typed(it)) for it in ("where", "when"))
        is_title = 0 < len(where) <= _LONGEST_TITLE
        title = capitalised(where) if is_title else port or "Never set"
        dateline = capitalised(", ".join(filter(None, [port if is_title else where, when])))
        blocks = [*self._opening(), *(it for it in self.blocks if it.text)]
        return Chapter(title, f"Scene {self.number}", dateline, blocks, self.folded)

    def has_words(self) -> bool:
        """Whether any player wrote anything for it."""
        is_set = any(self._typed(it) for it in ("where", "when", "what", "goal"))
        return is_set or any(it.signature for it in [*self.blocks, *self.folded])

    def _typed(self, field: str) -> str:
        return standing(self.setting.get(field))

    def _opening(self) -> list[Block]:
        framer = self._cast.players[self.framer]
        company = Block(Kind.NOTE, self._company())
        written = [
            Block(Kind.PASSAGE, as_sentence(self._typed("what")), framer),
            Block(Kind.AIM, closed(self._typed("goal")), framer, "The goal:"),
        ]
        written = [it for it in written if it.text]
        if not written and self.has_words():
            company.signature = framer
        return [company, *written]

    def _company(self) -> str:
        sentences = [f"{self._party(self.framer)}, against {self._party(self.target)}"]
        others = [seat for seat, it in self._present.items() if it and not self._is_principal(seat)]
        for size in ("big", "small"):
            if called := [it for it in others if self._called_on.get(it) == size]:
                sentences.append(f"Called in on a {size} debt: {self._parties(called)}")
        if uncalled := [it for it in others if it not in self._called_on]:
            sentences.append(f"Also there: {self._parties(uncalled)}")
        if self.is_framed_anew:
            sentences.append("The scene was framed anew after an objection")
        return " ".join(map(as_sentence, sentences))

    def _is_principal(self, seat: int) -> bool:
        return seat in (self.framer, self.target)

    def _parties(self, seats: list[int]) -> str:
        return "; ".join(map(self._party, seats))

    def _party(self, seat: int) -> str:
        names = []
        for character in self._present[seat]:
            name, statuses = self._cast.character(seat, character), self._statuses[seat, character]
            names.append(f"{name} ({listed(statuses)})" if statuses else name)
        organization = self._cast.organization(seat)
        return f"{listed(names)} for {organization}" if names else organization

    def _what_came_of_the_goal(self) -> str:
        """It is said in full only if the winner has not told it."""
        last, contests = self._winners[-1], len(self._winners)
        other = self.target if last == self.framer else self.framer
        winner = last if 2 * self._winners.count(last) >= contests else other
        is_won, goal = winner == self.framer, as_phrase(self._typed("goal"))
        sentences = [f"The scene goes to {self.active(winner)}"] if contests > 1 else []
        if goal.startswith("to ") and winner not in self._narrators:
            sentences.append(
                f"{self.active(self.framer)} {'manages' if is_won else 'fails'} {goal}"
            )
        elif goal:
            sentences.append("The goal is won" if is_won else "The goal is lost")
        return " ".join(map(as_sentence, sentences))

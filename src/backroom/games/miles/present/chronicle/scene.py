"""One scene, as its events come, and the chapter that it makes."""

from backroom.core.data import JsonObject
from backroom.core.wording import listed

from ...state.organizations import LEADER, size_of
from ...state.phrases import as_phrase, as_sentence, capitalised
from .book import Block, Chapter, Kind
from .cast import Cast
from .summing_up import Contest, Side, framer_has_won, summing_up, who_won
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
        self._betrayals: list[str] = []
        self._contests: list[Contest] = []
        self._has_victor = False
        self._changes_of_status: list[Block] = []
        self._since_status = 0
        """The place in `blocks` at which the latest Status was given."""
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
            self.blocks.remove(self._stakes)
            self._fold_away(self._stakes, "Stakes that were never contested:")
        self._stakes = None

    def reveal(self, seat: int, side: int, is_betrayal: bool) -> None:
        self._sides[seat] = side
        if is_betrayal:
            traitor, gainer = self.active(seat), self.active(side)
            self._betrayals.append(f"{traitor} turns double agent, and goes over to {gainer}")

    def decide_contest(self, winner: int, is_tie: bool) -> None:
        self._contests.append(Contest(winner == self.framer, is_tie, self._stakes is not None))
        self._stakes = None
        self._narrators = set()

    def award_victory(self) -> None:
        self.drop_contest()
        self._has_victor = True

    def change_status(self, sentence: str, writer: str = "") -> None:
        self._changes_of_status.append(Block(Kind.DEED, as_sentence(sentence), writer))
        self._since_status = len(self.blocks)

    def take_back_status(self, correction: str) -> None:
        """The correction is told only if a passage may have built on that Status."""
        given = [it for it in self._changes_of_status if it.signature][-1]
        self._changes_of_status.remove(given)
        self._fold_away(given, "Taken back:")
        if any(it.kind == Kind.PASSAGE for it in self.blocks[self._since_status :]):
            self.change_status(correction)

    def _fold_away(self, block: Block, label: str) -> None:
        self.folded.append(Block(Kind.ENTRY, block.text, block.signature, label))

    # The chapter

    def chapter(self) -> Chapter:
        port = _PORTS.get(self.setting.get("port", ""), "")
        where, when = (as_phrase(self._typed(it)) for it in ("where", "when"))
        is_title = 0 < len(where) <= _LONGEST_TITLE
        title = capitalised(where) if is_title else port or "Never set"
        dateline = capitalised(", ".join(filter(None, [port if is_title else where, when])))
        written = [it for it in self.blocks if it.signature]
        news = [it for it in self.blocks if not it.signature]
        blocks = [*self._opening(), *written, *self._summing_up(), *news]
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

    def _summing_up(self) -> list[Block]:
        sides = self._side(self.framer), self._side(self.target)
        sentences = who_won(self._contests, *sides)
        goal = as_phrase(self._typed("goal"))
        if goal and self._has_victor:
            sentences.append(self._what_came_of(goal))
        return summing_up(self._betrayals, sentences, self._changes_of_status)

    def _side(self, principal: int) -> Side:
        backers = [self.active(seat) for seat, side in self._sides.items() if side == principal]
        return Side(self.active(principal), backers)

    def _what_came_of(self, goal: str) -> str:
        """It is said in full only if the winner has not told it."""
        is_won = framer_has_won(self._contests)
        winner = self.framer if is_won else self.target
        if goal.startswith("to ") and winner not in self._narrators:
            return f"{self.active(self.framer)} {'manages' if is_won else 'fails'} {goal}"
        return "The goal is won" if is_won else "The goal is lost"

"""Dead Drop: a small game of sealed bids, of Backroom's own invention."""

from typing import Any

from backroom.authoring import Action, Dealer, Option, Outcome, Rules, define

RANKS = range(1, 10)
COPIES = 4
DIE = 6


class DeadDrop(Rules):
    def begin(self) -> None:
        self.deck = [rank for rank in RANKS for _ in range(COPIES)]
        self.hands = [self.deal_hand(seat) for seat in range(self.players)]
        self.sent: list[list[int]] = [[] for _ in range(self.players)]
        self.revealed: list[list[int]] = [[] for _ in range(self.players)]
        self.taken = [0] * self.players
        self.at_the_drop = 0
        self.leave_a_dossier()

    def deal_hand(self, seat: int) -> list[int]:
        return [self.draw(self.deck, seen_by=seat) for _ in range(int(self.options["rounds"]))]

    def leave_a_dossier(self) -> None:
        self.at_the_drop += self.roll(DIE)
        self.tell(f"The drop is worth {self.at_the_drop}.")

    def to_act(self) -> list[int]:
        return [seat for seat in range(self.players) if self.hands[seat] and not self.sent[seat]]

    def task(self, seat: int) -> str:
        return "send an agent to the drop"

    def actions(self, seat: int) -> list[Action]:
        ranks = sorted(set(self.hands[seat]))
        return [Action(str(rank), f"Send your {rank}", secret=True) for rank in ranks]

    def apply(self, seat: int, action_id: str) -> None:
        self.hands[seat].remove(int(action_id))
        self.sent[seat].append(int(action_id))
        self.tell(seat, " sends an agent.")
        if all(self.sent):
            self.meet_at_the_drop()

    def meet_at_the_drop(self) -> None:
        ranks = [agents.pop() for agents in self.sent]
        for seat, rank in enumerate(ranks):
            self.revealed[seat].append(rank)
            self.tell(seat, f" had sent rank {rank}.")
        unrecognised = [rank for rank in ranks if ranks.count(rank) == 1]
        if unrecognised:
            taker = ranks.index(max(unrecognised))
            self.tell(taker, f" takes {self.at_the_drop}.")
            self.taken[taker] += self.at_the_drop
            self.at_the_drop = 0
        if any(self.hands):
            self.leave_a_dossier()

    def view(self, seat: int | None) -> dict[str, Any]:
        players = [self.player_as_seen(each, each == seat) for each in range(self.players)]
        return {"at_the_drop": self.at_the_drop, "players": players}

    def player_as_seen(self, seat: int, is_own: bool) -> dict[str, Any]:
        def faces(agents: list[int]) -> list[Any]:
            return sorted(agents) if is_own else ["?"] * len(agents)

        return {
            "taken": self.taken[seat],
            "hand": faces(self.hands[seat]),
            "sent": faces(self.sent[seat]),
            "revealed": self.revealed[seat],
        }

    def redeal(self, seat: int | None, dealer: Dealer) -> None:
        others = [each for each in range(self.players) if each != seat]
        hidden = [pile for each in others for pile in (self.hands[each], self.sent[each])]
        dealer.shuffle_together(self.deck, *hidden)

    def scores(self) -> list[int]:
        return self.taken

    def outcome(self) -> Outcome | None:
        if self.to_act():
            return None
        winners = [seat for seat, taken in enumerate(self.taken) if taken == max(self.taken)]
        return Outcome(winners, list(self.taken), "Every agent has been sent.")


GAME = define(
    DeadDrop,
    name="dead_drop",
    title="Dead Drop",
    summary="Outbid rival spymasters for dossiers, without sending the same agent that they do.",
    credit="Backroom's own invention, for its tutorial.",
    max_players=4,
    options=[Option("rounds", 6, "Rounds, and so agents in a hand.", low=1, high=9)],
)

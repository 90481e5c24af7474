"""Random sequences of piece operations, beside two models of each person who watches them."""

import json
import os
import random
import re
from collections import Counter
from unittest.mock import patch

import pytest

from backroom.authoring import Action, CardGame, Deck, Hand, Pile, Sealed, Sheet, Spaces, per_seat
from tests.authoring.onlooker import Reasoner, Recaller, is_hand
from tests.support.own_games import game_of, names, rows

SEQUENCES = int(os.environ.get("PIECE_SEQUENCES", "40"))
OPERATIONS = 30
SEATS = (0, 1, 2)
ONLOOKERS = (*SEATS, None)
PILES = ["deck", "open", "closed", "row.0", "row.1", *(f"hands.{seat}" for seat in SEATS)]
BIDS = ["z1", "z2", "z3"]


class Sandbox(CardGame):
    deck = Deck()
    open = Pile()
    closed = Pile(face_up=False)
    row = Spaces(2, face_up=False)
    hands = per_seat(Hand())
    bids = per_seat(Sealed())

    def begin(self):
        pass

    def actions(self, seat):
        return [Action("go", "Go on")]

    def apply(self, seat, action_id):
        Sandbox.operation(self)

    def outcome(self):
        return None

    def pile(self, key):
        name, _, index = key.partition(".")
        return getattr(self, name)[int(index)] if index else getattr(self, name)


def viewers(pile):
    return set(ONLOOKERS) if pile == "open" else {int(pile[-1])} if is_hand(pile) else set()


def slots_in(view, key):
    name, _, index = key.partition(".")
    if is_hand(key):
        return view["players"][int(index)][name]
    return view["table"][name]["piles"][int(index)] if index else view["table"][name]


class Table:
    """Each operation is made on the pieces, and told to each onlooker's models."""

    def __init__(self, dice, counts, with_reasoners):
        content = {
            back: rows(**{name: count for name, count in counts.items() if name[0] == back})
            for back in "ab"
        }
        self.game = game_of(Sandbox, content, len(SEATS), sheets=[Sheet("a"), Sheet("b")])
        self.state, self.dice, self.counts = self.game.new(dice.getrandbits(32)), dice, counts
        piles = dict.fromkeys(PILES, ()) | {"deck": list(Counter(counts).elements())}
        self.recallers = {seat: Recaller(piles) for seat in ONLOOKERS}
        self.reasoners = {seat: Reasoner(piles) for seat in ONLOOKERS} if with_reasoners else {}
        self.bids = {}
        """By seat: its bid, and who has seen that."""

    def play_one(self):
        kinds = [self.draw] * 4 + [self.move] * 3 + [self.show] * 2
        kinds += [self.swap, self.take_all, self.shuffle, self.rule_out, self.bid, self.deal]
        Sandbox.operation = lambda rules: self.dice.choice(kinds)(rules, *self.two_piles(rules))
        self.just_seen = {seat: set() for seat in ONLOOKERS}
        self.latest = self.state.apply(0, "go")

    def two_piles(self, rules):
        source = self.dice.choice([key for key in PILES if rules.pile(key)])
        return source, self.dice.choice([key for key in PILES if key != source])

    def models(self, seats=ONLOOKERS):
        both = [*self.recallers.items(), *self.reasoners.items()]
        return [(seat, model) for seat, model in both if seat in seats]

    def tell(self, what, *facts, to=ONLOOKERS):
        for seat, model in self.models(to):
            getattr(model, what)(*facts)
            self.just_seen[seat].update(facts[1] if what == "see" else [])

    def tell_move(self, source, place, to, card, is_under=False, also=()):
        seers = viewers(source) | viewers(to) | set(also)
        place = None if is_hand(source) else place
        for seat, model in self.models():
            model.move(source, place, to, is_under, str(card), seat in seers)
            self.just_seen[seat].update([card] * (seat in seers))

    def tell_whole(self, rules, pile, holder, seats):
        self.tell("see", pile, list(map(str, rules.pile(holder)))[::-1], to=seats | viewers(pile))

    def settled(self, rules, key):
        """Its cards in their true order, which a shuffle leaves open until each is reached."""
        pile = rules.pile(key)
        if not viewers(key):
            pile._tabletop.piles.settle(pile._index, 0, 0, pile._tabletop.position.chance)
        return list(pile)

    def draw(self, rules, source, to):
        is_under = self.dice.random() < 0.3
        if is_under and not is_hand(source) and self.dice.random() < 0.5:
            to = source
        count = self.dice.choice([1, 1, 2])
        for card in rules.pile(to).draw(rules.pile(source), count, under=is_under):
            self.tell_move(source, -1, to, card, is_under)

    def deal(self, rules, source, to):
        takers = [to, self.dice.choice([key for key in PILES if key not in (source, to)])]
        count, dealt, give = self.dice.choice([1, 2]), [], Pile._give_top

        def give_and_note(pile, taker):
            dealt.append(give(pile, taker))
            return dealt[-1]

        with patch.object(Pile, "_give_top", give_and_note):  # `deal` does not say which they were
            rules.pile(source).deal([rules.pile(key) for key in takers], count)
        for taker, face in zip(takers * count, dealt, strict=False):
            self.tell_move(source, -1, taker, rules.cards[face])

    def move(self, rules, source, to):
        held = list(rules.pile(source))
        card = self.dice.choice(held)
        is_under, is_shown = self.dice.random() < 0.3, self.dice.random() < 0.2
        rules.pile(source).move(card, rules.pile(to), under=is_under, shown=is_shown)
        if not viewers(source):
            self.tell("shuffle", source)
        place = len(held) - 1 - held[::-1].index(card) if source == "open" else None
        self.tell_move(source, place, to, card, is_under, ONLOOKERS if is_shown else ())

    def take_all(self, rules, source, to):
        count, held = len(rules.pile(source)), self.settled(rules, source)
        if is_hand(source) and is_hand(to):
            self.tell_whole(rules, source, source, viewers(to))
        rules.pile(to).take_all(rules.pile(source))
        if is_hand(source) and is_hand(to):
            self.tell("join", source, to)
        else:
            for card in held if is_hand(to) else list(rules.pile(to))[-count:]:
                self.tell_move(source, 0, to, card)

    def swap(self, rules, one, other):
        held = {key: self.settled(rules, key) for key in (one, other)}
        rules.pile(one).swap(rules.pile(other))
        if is_hand(one) == is_hand(other):
            self.tell_whole(rules, one, other, viewers(other))
            self.tell_whole(rules, other, one, viewers(one))
            self.tell("exchange", one, other)
            return
        hand, pile = sorted((one, other), key=is_hand, reverse=True)
        for card in list(rules.pile(pile))[::-1]:
            self.tell_move(hand, None, pile, card, is_under=True)
        for card in held[pile][::-1]:
            self.tell_move(pile, -1, hand, card)

    def shuffle(self, rules, source, _):
        if not viewers(source):
            rules.pile(source).shuffle()
            self.tell("shuffle", source)

    def show(self, rules, source, _):
        pile, seat = rules.pile(source), self.dice.choice(ONLOOKERS)
        count = self.dice.choice([None, 1, 2])
        if is_hand(source) and count == 1:
            cards = [self.dice.choice(list(pile))]
            pile.show(cards[0], to=seat)
        else:
            cards = pile.reveal(count) if seat is None else pile.peek(seat, count)
        self.tell(
            "see",
            source,
            list(map(str, cards)),
            to=ONLOOKERS if seat is None else {seat} | viewers(source) - {None},
        )

    def rule_out(self, rules, source, _):
        card = self.dice.choice(list(self.counts))
        if card not in rules.pile(source):
            rules.pile(source).show_none_of([card])
            self.tell("rule_out", source, card)

    def bid(self, rules, *_):
        owner, seat = self.dice.choice(SEATS), self.dice.choice(ONLOOKERS)
        sealed = rules.bids[owner]
        if not sealed or seat == owner:
            self.bids[owner] = (self.dice.choice(BIDS), {owner})
            sealed.seal(self.bids[owner][0], BIDS)
        elif seat is None:
            for each in ONLOOKERS:
                self.just_seen[each].add(sealed.value)
            sealed.reveal()
            self.bids[owner][1].update(ONLOOKERS)
        else:
            self.just_seen[seat].add(sealed.peek(seat))
            self.bids[owner][1].add(seat)


def truth_in(state):
    """Each pile's cards, as the rules read them."""
    found = {}
    Sandbox.operation = lambda rules: found.update({it: list(rules.pile(it)) for it in PILES})
    state.clone().apply(0, "go")
    return found


def assert_agrees(view, deal):
    """Each card that the view shows is there, and each that it has lost is where it may be."""
    unseen = {}
    for key, cards in deal.items():
        shown = names(slots_in(view, key))
        assert len(shown) == len(cards)
        unseen[key] = Counter(cards) - Counter(shown)
        if is_hand(key):
            assert not Counter(filter(None, shown)) - Counter(cards)
            backs = [it.get("back") or it["name"][0] for it in slots_in(view, key)]
            assert sorted(backs) == sorted(card[0] for card in cards)
        else:
            assert all(name in (None, card) for name, card in zip(shown, cards, strict=True))
    for lost in view["lost_from_sight"]:
        assert any(unseen[key][lost["name"]] for key in lost["piles"]), lost


def assert_holds_what_was_seen(table, seat):
    view, recaller = table.state.view(seat), table.recallers[seat]
    named = {lost["name"] for lost in view["lost_from_sight"]}
    for key in PILES:
        order = Counter if is_hand(key) else list
        assert order(names(slots_in(view, key))) == order(recaller.known(key)), key
        named |= set(filter(None, names(slots_in(view, key))))
    assert named == recaller.ever_seen
    for owner, (bid, seers) in table.bids.items():
        assert view["players"][owner]["bids"] == {"value": bid if seat in seers else None}


def assert_is_told_what_it_just_saw(table, seat):
    told = json.dumps([event.to_json() for event in table.latest.events_for(seat)])
    assert set(re.findall(r"\b[abz][0-9]\b", told)) == table.just_seen[seat]


def assert_watchers_do_know(state, seat):
    for key in PILES:
        slots = slots_in(state.view(seat), key)
        for watcher in SEATS:
            watched = [it["name"] for it in slots if watcher in it.get("seen_by", [])]
            known = list(filter(None, names(slots_in(state.view(watcher), key))))
            assert len(watched) <= len(known)
            assert not Counter(filter(None, watched)) - Counter(known)


def played(seed, counts, with_reasoners=False):
    table = Table(random.Random(seed), counts, with_reasoners)
    for _ in range(OPERATIONS):
        table.play_one()
        yield table


def some_cards(seed, most):
    dice = random.Random(f"cards {seed}")
    backs = dice.choice(["a", "aab"])
    return dict(
        Counter(f"{dice.choice(backs)}{dice.randrange(most * 2 // 3)}" for _ in range(most))
    )


@pytest.mark.parametrize("seed", range(SEQUENCES))
def test_a_view_holds_all_that_its_seat_has_seen_and_nothing_else(seed):
    for table in played(seed, some_cards(seed, 12)):
        for seat in ONLOOKERS:
            assert_holds_what_was_seen(table, seat)
            assert_is_told_what_it_just_saw(table, seat)
            assert_agrees(table.state.view(seat), truth_in(table.state))
            assert_watchers_do_know(table.state, seat)


@pytest.mark.parametrize("seed", range(SEQUENCES))
def test_a_view_says_nothing_that_its_seat_could_not_be_sure_of(seed):
    for table in played(seed, some_cards(seed, 5), with_reasoners=True):
        for seat, reasoner in table.reasoners.items():
            view = table.state.view(seat)
            assert reasoner.deals
            for deal in reasoner.deals:
                assert_agrees(view, dict(zip(PILES, deal, strict=True)))


@pytest.mark.parametrize("seed", range(SEQUENCES))
def test_every_resampled_world_agrees_with_the_view_and_owes_nothing_to_the_truth(seed):
    for table in played(seed, some_cards(seed, 12)):
        state, seat = table.state, table.dice.choice(ONLOOKERS)
        world = state.resample(seat, state.moves_made)
        deal = truth_in(world)
        assert world.view(seat) == state.view(seat)
        assert Counter(card for pile in deal.values() for card in pile) == table.counts
        assert world.resample(seat, 1).save() == state.resample(seat, 1).save()
        for anyone in ONLOOKERS:
            assert_agrees(world.view(anyone), deal)
            assert world.resample(anyone).view(anyone) == world.view(anyone)
        assert_watchers_do_know(world, seat)


@pytest.mark.parametrize("seed", range(SEQUENCES // 4))
def test_a_saved_game_knows_and_resamples_as_it_did(seed):
    for table in played(seed, some_cards(seed, 12)):
        state = table.state
        table.state = table.game.restore(json.loads(json.dumps(state.save())))
        for seat in ONLOOKERS:
            assert_holds_what_was_seen(table, seat)
            assert table.state.resample(seat).save() == state.resample(seat).save()


def holdings(deal):
    """A shuffled pile's order is not settled, so deals are compared by what each pile holds."""
    return str([sorted(pile) for pile in deal])


@pytest.mark.parametrize("seed", range(SEQUENCES // 4))
def test_resampling_reaches_every_deal_that_a_seat_cannot_rule_out(seed):
    *_, table = played(seed, some_cards(seed, 4), with_reasoners=True)
    for seat, reasoner in table.reasoners.items():
        worlds = [truth_in(table.state.resample(seat, it)).values() for it in range(200)]
        assert set(map(holdings, reasoner.deals)) <= set(map(holdings, worlds))


@pytest.mark.parametrize("seed", range(SEQUENCES // 4))
def test_resampling_changes_a_sealed_choice_only_for_those_who_have_not_seen_it(seed):
    *_, table = played(seed, some_cards(seed, 4))
    for seat in ONLOOKERS:
        worlds = [table.state.resample(seat, it) for it in range(30)]
        for owner, (bid, seers) in table.bids.items():
            met = {world.view(owner)["players"][owner]["bids"]["value"] for world in worlds}
            assert met == ({bid} if seat in seers else set(BIDS))


def test_resampling_hardly_ever_gives_a_deal_that_a_perfect_reasoner_rules_out():
    are_possible = [
        holdings(truth_in(table.state.resample(seat, seed)).values())
        in set(map(holdings, reasoner.deals))
        for seed in range(20)
        for table in played(seed, some_cards(seed, 5), with_reasoners=True)
        for seat, reasoner in table.reasoners.items()
    ]
    assert are_possible.count(False) < 0.005 * len(are_possible)

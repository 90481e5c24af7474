"""What a report makes of a card game's cards, scores and measures."""

import pytest

from backroom.authoring import Deck, Outcome, Question, Sheet, per_seat
from backroom.authoring._card_game.study import CHOOSING
from backroom.cli.starter.game import GAME
from backroom.core.game_folders import game_in
from backroom.lab.budget import Budget
from backroom.lab.job import Job
from backroom.lab.readings import bounds, values_in
from backroom.lab.report import Part
from backroom.lab.runners import Runner
from backroom.lab.survey import Survey
from backroom.lab.tally import Sums
from backroom.loading.library import prepare
from tests.authoring.high_card import BAZAAR, HighCard
from tests.support.own_games import example, game_of, rows

CLOSE_LOOK, TRIAL = "A close look", "Worth of choosing each card"


def surveyed(game, purpose, games):
    job = Job(game, ["random"], 0)
    [run] = [it for it in Survey(job).runs if it.purpose == purpose]
    run.advance(games, Budget(games=games), Runner())
    part = Part("bots", [run], job.study)
    return values_in(part.sections), [sign.claim.label for sign in part.signs]


def with_cards(**strengths):
    cards = [
        {"name": name, "count": 2 if name == "Dragon" else 8, "strength": strength, "prize": 1}
        for name, strength in strengths.items()
    ]
    return prepare(GAME, 2, None, {"cards": cards}, {})


@pytest.mark.statistics
def test_it_finds_the_card_that_is_too_strong_and_no_other():
    readings, signs = surveyed(with_cards(Ant=1, Bee=1, Dragon=9), CLOSE_LOOK, 1500)
    worth = readings["Worth of each card"]
    assert worth["Dragon"] > 0.15
    assert abs(worth["Ant"] - worth["Bee"]) < 0.03
    assert {"Ant", "Bee", "Dragon"}.intersection(signs) == {"Dragon"}


@pytest.mark.statistics
def test_cards_that_play_alike_are_worth_the_same_however_many_there_are():
    readings, _ = surveyed(with_cards(Ant=1, Bee=2, Cat=3, Dragon=2), CLOSE_LOOK, 3000)
    worth = readings["Worth of each card"]
    assert worth["Ant"] < worth["Bee"] < worth["Cat"]
    assert abs(worth["Bee"] - worth["Dragon"]) < 0.03


def test_it_has_the_games_own_scores_measures_and_words():
    readings, _ = surveyed(prepare(BAZAAR, 2, None, {}, {}), CLOSE_LOOK, 40)
    assert readings["Final scores"]["winners"] > readings["Final scores"]["the rest"]
    assert set(readings["Choices: Bid to lead"]) == {"0", "1", "2"}
    assert sum(readings["Measure: coins left"].values()) == pytest.approx(1)


def test_a_worth_from_few_games_claims_nothing_impossible():
    def after(*gains):
        sums = Sums()
        for number, gain in enumerate(gains):
            sums.add(number, [gain], as_total=False)
        return bounds(CHOOSING.topic, sums.interval(1))

    assert after(1) == "too few games to tell"
    assert after(1, -1, 1, -1, 1) == "-100.0 to +100.0 points"


def test_a_card_that_is_taken_by_choosing_its_space_is_tried_too():
    market = prepare(game_in(BAZAAR.folder.with_name("market")), 2, None, {}, {})
    readings, _ = surveyed(market, TRIAL, 20)
    assert readings[TRIAL]["Fig"] > readings[TRIAL]["Turnip"]


def test_a_card_that_is_chosen_in_a_later_step_is_tried_too():
    readings, _ = surveyed(prepare(BAZAAR, 2, None, {}, {}), TRIAL, 30)
    assert readings[TRIAL]["Silk (Buy)"] > readings[TRIAL]["Rough wool (Buy)"]


class OwnDecks(HighCard):
    deck = Deck(only=lambda card: card < "C")
    own = per_seat(Deck(only=lambda card: card >= "C"))

    def begin(self):
        for hand, own in zip(self.hands, self.own, strict=True):
            hand.draw(own, 2)


def test_draws_from_a_seats_own_deck_are_not_taken_for_a_fair_trial():
    game = game_of(OwnDecks, {"cards": rows(A=1, B=1, C=1, D=1, E=2)}, sheets=[Sheet("cards")])
    assert set(surveyed(game, CLOSE_LOOK, 30)[0]["Worth of each card"]) == {"A", "B"}


class Solitaire(HighCard):
    def begin(self):
        self.hands[0].draw(self.deck)

    def question(self, seat):
        return Question("Look.", ["Look"])

    def play(self, seat, answer):
        self.points[0] = 1 + ("F" in self.hands[0])

    def outcome(self):
        return Outcome([0] * (self.points[0] - 1), self.points, "Done.") if self.points[0] else None


def test_a_game_for_one_has_its_results_with_each_card():
    sheets = [Sheet("cards")]
    game = game_of(Solitaire, {"cards": rows(A=1, F=1)}, 1, sheets=sheets, min_players=1)
    readings, _ = surveyed(game, CLOSE_LOOK, 20)
    assert readings["Results with each card"] == {"F": 1.0, "A": 0.0}
    assert "Worth of each card" not in readings


def test_a_card_that_is_always_kept_is_no_flaw():
    job = Job(example("cloakroom", 2), ["heuristic"], 0)
    run = Survey(job).runs[0]
    run.advance(300, Budget(games=300), Runner())
    part = Part("bots", [run], job.study)
    assert values_in(part.sections)["Choices: Which card"]["Diamond"] == 0
    assert not [sign for sign in part.signs if sign.claim.topic.title.startswith("Choices")]

"""Writes what is printed on a card, a faction's sheet or a location, from its sentences."""

from typing import Final

from backroom.core.wording import counted, listed

from ..rules.effects.catalogue import EFFECTS, ROLL_AIDS
from ..rules.effects.wording import Wording
from ..state import vocabulary as words
from ..state.cards import Card
from ..state.sentences import Holder, Sentence
from ..state.setting import Areas

_OF_THE_CARD_ITSELF: Final[dict[tuple[str, str], str]] = {
    (words.MISSION, words.MISSION_BEGINS): "as it begins",
    (words.MISSION, words.MISSION_COMPLETED): "if you complete it",
    (words.MISSION, words.MISSION_FAILED): "if you fail it",
    (words.MISSION, words.MISSION_ABANDONED): "if you abandon it",
    (words.ENEMY, words.HIT): "when it hits you{at}",
    (words.CRACKDOWN, words.RED_LINE_CROSSED): "",
}


def write_text(holder: Holder, areas: Areas) -> None:
    sentences = sentences_in_words(holder, areas)
    holder.written = sentences
    if isinstance(holder, Card) and holder.role in (words.MISSION, words.ENEMY):
        holder.more_text = holder.wording or sentences
        holder.written = f"{_figures_in_words(holder, areas)} {sentences}".strip()
    holder.text = holder.wording or holder.written


def _figures_in_words(card: Card, areas: Areas) -> str:
    if card.role == words.ENEMY:
        return f"Roll below {card.number}."
    if card.is_off_the_board:
        return ""
    enemies = "1 enemy" if card.strength == 1 else f"{card.strength} enemies"
    needs = f" Needs {listed(card.needs)}." if card.needs else ""
    influence = f" Gain {card.influence} influence." if card.influence else ""
    steps = f" The track falls {counted(card.steps, 'step')}." if card.steps else ""
    return f"Get past {enemies} at {areas.in_words(card.area)}.{needs}{influence}{steps}"


def sentences_in_words(holder: Holder, areas: Areas) -> str:
    """Where one sentence has the same moment as the last, it does not name that again."""
    texts: list[str] = []
    last_moment = ""
    for sentence in holder.sentences:
        say = Wording(sentence, holder, areas)
        moment = _moment_in_words(holder, sentence, say)
        is_conditional = bool(sentence.condition) and say.is_yours
        clauses = [
            "also" if moment and moment == last_moment and not _is_lasting(sentence) else moment,
            f"if you have {say.condition()}" if is_conditional else "",
            EFFECTS[sentence.effect].text(say),
        ]
        text = ", ".join([clause for clause in clauses if clause])
        texts.append(f"{text[0].upper()}{text[1:]}.")
        last_moment = moment
    return " ".join(texts)


def _is_lasting(sentence: Sentence) -> bool:
    return sentence.modifies != words.UNMODIFIED and sentence.when != words.ALWAYS


def _moment_in_words(holder: Holder, sentence: Sentence, say: Wording) -> str:
    if _is_lasting(sentence):
        return "until the end of next turn"
    if sentence.effect in ROLL_AIDS:
        return ""
    if sentence.when == words.ROLL_FAILS and not say.bounds():
        is_plain = any(it.effect in ROLL_AIDS for it in holder.sentences)
        return "" if is_plain else words.MOMENTS[sentence.when].lead.format(at="")
    lead = _OF_THE_CARD_ITSELF.get((holder.role, sentence.when), words.MOMENTS[sentence.when].lead)
    return lead.format(at=say.bounds())

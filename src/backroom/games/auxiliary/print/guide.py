"""The guide to effects and to the vocabulary, with examples that the rules themselves write."""

from backroom.core.content import Row
from backroom.core.data import JsonObject
from backroom.core.hooks.designer import EffectHelp

from ..content_check.cards import add_reward, read_card
from ..content_check.grammar import (
    HAVE_A_LOCATION,
    can_have,
    has_an_enemy,
    is_at_a_location,
    knows_the_mission,
    modifies,
    moments_for,
    whom_for,
)
from ..content_check.reading import own_rows
from ..content_check.sentences import add_sentence
from ..content_check.setting import read_areas
from ..content_check.texts import write_text
from ..rules.effects.catalogue import EFFECTS
from ..rules.effects.effect import A_DECK, A_LOCATION, OPTIONAL, REQUIRED, UNUSED, Effect
from ..sheets import SHEETS
from ..state import vocabulary as words
from ..state.cards import WORDS_ONLY
from ..state.names import AREA_OF_DECKS, DECK_IDS
from ..state.sentences import Holder
from ..state.setting import Areas
from ..state.shorthands import CUSTOM, INFLUENCE_SHORTHANDS, REWARD, SHORTHANDS

_EXAMPLE: Row = {"amount": 2, "location": "airport", "strength": 2, "influence": 3}
_WITH_NO_EXAMPLE = {
    CUSTOM: "Whatever its sentences in the effects sheet say.",
    WORDS_ONLY: "Its wording. It is printed, but the table and the lab leave it out.",
}
_ROLES_OF_EXAMPLES = (words.INFLUENCE, words.TACTIC)


def guide() -> list[EffectHelp]:
    areas = read_areas(own_rows("locations"), [])
    decks: dict[str, list[str]] = {name: [] for name in SHORTHANDS}
    for sheet in SHEETS:
        for name in [it for each in sheet.columns if each.name == "effect" for it in each.choices]:
            decks[name].append(sheet.name)
    return [
        *[_shorthand(name, sheets, areas) for name, sheets in decks.items()],
        *[_effect(name, effect, areas) for name, effect in EFFECTS.items()],
        *[_moment(name, moment) for name, moment in words.MOMENTS.items()],
    ]


def _columns(required: list[str], optional: list[str]) -> str:
    return ", ".join([*required, *([f"({', '.join(optional)})"] if optional else [])])


def _area_for(effect: Effect | None) -> str:
    return "procurement" if effect and effect.AREAS == A_DECK else "airport"


def _shorthand(name: str, sheets: list[str], areas: Areas) -> EffectHelp:
    shorthand = SHORTHANDS[name]
    pays = name in (*INFLUENCE_SHORTHANDS, words.MISSION, CUSTOM)
    optional = [*shorthand.allows, *[it for it in REWARD if pays and it not in shorthand.requires]]
    columns = _columns(list(shorthand.requires), optional)
    if name in _WITH_NO_EXAMPLE:
        return EffectHelp(name, ", ".join(sheets), columns, _WITH_NO_EXAMPLE[name])
    values = _EXAMPLE | {"area": _area_for(EFFECTS.get(str(shorthand.sentence.get("does"))))}
    row: Row = {"name": name, "copies": 1, "flavour": "", "effect": name}
    row |= {it: 0 if it == "amount" else "" for it in shorthand.allows}
    row |= {it: values[it] for it in shorthand.requires}
    card, _ = read_card(0, DECK_IDS.index(sheets[-1]), 0, row, areas)
    add_reward(card, areas)
    write_text(card, areas)
    return EffectHelp(name, ", ".join(sheets), columns, card.text)


def _effect(name: str, effect: Effect, areas: Areas) -> EffectHelp:
    uses = {"amount": effect.AMOUNT, "area": effect.AREA}
    required, optional = ([it for it in uses if uses[it] == need] for need in (REQUIRED, OPTIONAL))
    if effect.AMOUNT == REQUIRED and effect.CAN_COUNT:
        optional.append("for_each")
    row: Row = {"does": name, "amount": 0 if effect.AMOUNT == UNUSED else 2}
    row["area"] = "" if effect.AREA == UNUSED else _area_for(effect)
    roles = (*_ROLES_OF_EXAMPLES, *words.MOMENTS[effect.MOMENTS[0]].roles)
    role = next(it for it in roles if can_have(it, effect))
    holder = Holder("", 0, role, {"name": name})
    add_sentence(holder, row | {"when": moments_for(role, effect)[0]}, areas, None)
    write_text(holder, areas)
    return EffectHelp(f"does: {name}", "effects", _columns(required, optional), holder.text)


def _moment(name: str, moment: words.Moment) -> EffectHelp:
    bounds = ["only_at"] if name in words.AT_A_LOCATION else []
    bounds += ["against"] if name in words.FACING_AN_ENEMY else []
    about = f"{moment.help} For: {', '.join(moment.roles)}."
    return EffectHelp(f"when: {name}", "effects", _columns([], bounds), about)


def vocabulary() -> JsonObject:
    """For the workshop's menus: what each kind of row can say. `web/menus.js` describes it."""
    roles = {role for moment in words.MOMENTS.values() for role in moment.roles}
    parts = {
        role: {
            name: {moment: _parts(role, effect, moment) for moment in moments_for(role, effect)}
            for name, effect in EFFECTS.items()
            if can_have(role, effect)
        }
        for role in sorted(roles)
    }
    usual_moments = {
        role: {name: _first_moment(role, list(moments)) for name, moments in effects.items()}
        for role, effects in parts.items()
    }
    influence_effects = list(INFLUENCE_SHORTHANDS)
    return {"parts": parts, "usual_moments": usual_moments, "influence_effects": influence_effects}


def _first_moment(role: str, possible: list[str]) -> str:
    liked = (words.USUAL_MOMENTS[role], words.MISSION_COMPLETED, *possible)
    return next(moment for moment in liked if moment in possible)


def _parts(role: str, effect: Effect, moment: str) -> JsonObject:
    """By column: its choices, or True for any value. "locations" stands for the sheet's names."""
    areas = {A_DECK: list(AREA_OF_DECKS.values()), A_LOCATION: ["locations"]}
    whom = whom_for(role, effect, moment)
    is_own_mission = knows_the_mission(effect, moment)
    counts = [it for it in words.COUNTS if is_own_mission or it not in words.COUNTS_OF_A_MISSION]
    return {
        "whom": list(whom),
        "amount": effect.AMOUNT != UNUSED,
        "for_each": effect.AMOUNT == REQUIRED and effect.CAN_COUNT and counts,
        "area": effect.AREA != UNUSED and areas.get(effect.AREAS, True),
        "needs_area": effect.AREA == REQUIRED
        or (effect.AREAS == A_LOCATION and moment not in words.AT_A_LOCATION),
        "only_at": role not in HAVE_A_LOCATION and is_at_a_location(effect, moment),
        "against": role != words.ENEMY and has_an_enemy(effect, moment),
        "if": modifies(effect) != words.CLOSURE and counts,
    }

"""Coming into a scene and tagging Assets, which several steps allow."""

from typing import Final

from backroom.core.decisions import Action, explained
from backroom.core.engine.moves import Packing, numbered
from backroom.core.events import Words
from backroom.core.wording import listed

from ..state.board import Board, Claim
from ..state.config import ATTRIBUTES
from ..state.organizations import LEADER, Character
from ..state.phrases import as_sentence, as_state

# What can be claimed to make sense.
FITS_STATUS: Final = "appearance"
ASSET_HELPS: Final = "asset"
ATTRIBUTES_SUIT: Final = "attributes"
STATUS_SUITS: Final = "status"

WHO: Final = Packing(100)
"""The index of a claim about a character: its owner's seat, and its place on the sheet."""

MANOEUVRE: Final = Packing(100)
"""A move: one of these kinds, and the character or the Asset."""
BRING_IN: Final = 0
MAKE_ACTIVE: Final = 1
TAG: Final = 2


def as_states(statuses: list[str]) -> str:
    """To follow "is"."""
    return listed([as_state(each) for each in statuses])


def bring_in(board: Board, seat: int, character: int, claimant: int) -> None:
    """A Leader who is present is Active. `claimant` answers for the scene fitting any Status."""
    present = board.scene.parts[seat].present
    present.insert(0 if character == LEADER else len(present), character)
    who = board.organizations[seat].characters[character]
    if who.statuses:
        board.claims.append(Claim(FITS_STATUS, claimant, WHO.pack(seat, character)))
    if board.events is not None:
        statuses = f", {as_states(who.statuses)}," if who.statuses else ""
        words: Words = [f"{who.name}{statuses} is there for ", seat, "."]
        board.tell("enter", words, {"seat": seat, "character": character}, beats=1)


def may_send(board: Board, owner: int, character: int, claimant: int) -> bool:
    """Not if its Status has been found at odds with this scene."""
    return not board.settled or not board.is_barred(
        FITS_STATUS, claimant, WHO.pack(owner, character)
    )


def characters_to_send(board: Board, owner: int, claimant: int) -> list[int]:
    cast = len(board.organizations[owner].characters)
    return [at for at in range(cast) if may_send(board, owner, at, claimant)]


def _status_warning(who: Character) -> str:
    return (
        as_sentence(f" The scene must fit being {as_states(who.statuses)}") if who.statuses else ""
    )


def _worth_in_words(board: Board, who: Character) -> str:
    if board.scene.attributes:
        points = sum([who.attributes[at] for at in board.scene.attributes])
        return f"Worth {points} as your Active character."
    ranked = sorted([(-score, at) for at, score in enumerate(who.attributes)])
    best = [f"{ATTRIBUTES[at].title()} {who.attributes[at]}" for _, at in ranked[:2]]
    return f"{', '.join(best)}."


def character_action(board: Board, seat: int, character: int, verb: str) -> Action:
    who = board.organizations[seat].characters[character]
    if character != LEADER and board.scene.parts[seat].present:
        worth = f"Adds no points: {board.active_character(seat).name} stays Active."
    else:
        worth = _worth_in_words(board, who)
    return explained(f"character:{character}", f"{verb} {who.name}", worth + _status_warning(who))


def manoeuvres(board: Board, seat: int) -> list[int]:
    """Characters may come until the first Contest, and Assets be tagged until the last."""
    scene = board.scene
    part = scene.parts[seat]
    organization = board.organizations[seat]
    moves: list[int] = []
    if not scene.contests:
        is_aimed_at = seat == scene.target and scene.is_aimed
        absent: list[int] = []
        for at in range(len(organization.characters)):
            is_free = not part.has(at) and not (is_aimed_at and at == LEADER)
            if is_free and may_send(board, seat, at, seat):
                absent.append(at)
                moves.append(MANOEUVRE.pack(BRING_IN, at))
        # A character whom the Framer aimed at, or a Leader, stays Active; and nobody swaps back.
        may_swap = bool(part.present) and not is_aimed_at and not part.has(LEADER)
        if may_swap and _swap_by(seat) not in board.settled:
            moves += [MANOEUVRE.pack(MAKE_ACTIVE, at) for at in part.present[1:]]
            if board.config.rules_version >= 2:
                moves += [MANOEUVRE.pack(MAKE_ACTIVE, at) for at in absent if at != LEADER]
    if part.present and len(part.tagged) < board.config.assets_per_scene:
        for at, asset in enumerate(organization.assets):
            if not asset.tagged and not board.is_barred(ASSET_HELPS, seat, at):
                moves.append(MANOEUVRE.pack(TAG, at))
    return moves


def every_character(board: Board) -> dict[int, str]:
    """Character 0 is the Leader."""
    return numbered("character", 1 + board.config.supporting_characters)


def every_manoeuvre(board: Board) -> dict[int, str]:
    characters = every_character(board).items()
    return (
        {MANOEUVRE.pack(BRING_IN, at): f"bring in {name}" for at, name in characters}
        | {MANOEUVRE.pack(MAKE_ACTIVE, at): f"make {name} Active" for at, name in characters}
        | numbered("tag Asset", board.config.assets, MANOEUVRE.pack(TAG, 0))
    )


def _swap_by(seat: int) -> str:
    return f"active:{seat}"


def allow_another_swap(board: Board, seat: int) -> None:
    """One of its characters has had to leave, so a seat may choose again who leads."""
    if board.config.rules_version >= 2 and _swap_by(seat) in board.settled:
        board.settled.remove(_swap_by(seat))


def manoeuvre(board: Board, seat: int, move: int) -> None:
    part = board.scene.parts[seat]
    kind, which = MANOEUVRE.unpack(move)
    if kind == TAG:
        asset = board.organizations[seat].assets[which]
        asset.tagged = True
        part.tagged.append(which)
        board.claims.append(Claim(ASSET_HELPS, seat, which))
        if board.events is not None:
            words: Words = [seat, as_sentence(f" tags an Asset: {asset.name}")]
            board.tell("tag", words, {"seat": seat, "asset": which}, beats=1)
    elif kind == MAKE_ACTIVE:
        if not part.has(which):
            bring_in(board, seat, which, seat)
        part.present.remove(which)
        part.present.insert(0, which)
        board.settled.append(_swap_by(seat))
        if board.events is not None:
            words = [f"{board.active_character(seat).name} takes the lead for ", seat, "."]
            board.tell("active", words, {"seat": seat}, beats=1)
    else:
        bring_in(board, seat, which, seat)


def describe_manoeuvre(board: Board, seat: int, move: int) -> Action:
    organization = board.organizations[seat]
    kind, which = MANOEUVRE.unpack(move)
    if kind == TAG:
        note = f"+{board.config.asset_points}, and then spent until you have been a Target."
        return explained(f"tag:{which}", f"Tag {organization.assets[which].name}", note)
    if kind == MAKE_ACTIVE:
        who = organization.characters[which]
        is_present = board.scene.parts[seat].has(which)
        label = f"Make {who.name} Active" if is_present else f"Bring in {who.name} to lead"
        note = _worth_in_words(board, who) + _status_warning(who)
        return explained(f"active:{which}", label, note)
    return character_action(board, seat, which, "Bring in")

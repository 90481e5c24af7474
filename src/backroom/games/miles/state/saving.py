"""Copying a board, and the form in which it is saved."""

from typing import Final

from backroom.core.engine.saving import SEATS, Converted, Each, Fields, Maybe, Row, board_form

from .board import Board, Claim
from .memory import PastScene, Role
from .organizations import Asset, Character, Debt, Organization
from .scene import Part, Scene

_ONE_OF_THE_CLAIMS: Final = Converted(
    lambda claim, board: board.claims.index(claim), lambda place, board: board.claims[place]
)
FORM: Final = board_form(
    Board,
    ("past", "is_pause_set_aside"),
    organizations=Each(
        Fields(Organization, assets=Each(Fields(Asset)), characters=Each(Fields(Character)))
    ),
    debts=Each(Fields(Debt)),
    scene=Fields(
        Scene,
        ("script", "settled_stakes", "status", "withdrawn_statuses"),
        parts=Each(Fields(Part, ("has_answered_call",))),
    ),
    past=Each(Fields(PastScene, roles=Each(Row(Role)))),
    claims=Each(Row(Claim)),
    disputed=Maybe(_ONE_OF_THE_CLAIMS),
    interrupted_for=SEATS,
)


def copy_board(source: Board, twin: Board) -> None:
    copy_all_but_the_sheets(source, twin)
    twin.organizations = [organization.clone() for organization in source.organizations]


def copy_all_but_the_sheets(source: Board, twin: Board) -> None:
    """The two boards then share their sheets."""
    twin.prompt_seed = source.prompt_seed
    twin.organizations = source.organizations
    twin.debts = source.debts.copy()
    twin.votes = source.votes.copy()
    twin.scenes_played = source.scenes_played
    twin.scene = source.scene.clone()
    twin.past = source.past
    twin.step = source.step
    twin.asked = source.asked
    twin.queue = source.queue.copy()
    twin.paused_by = source.paused_by
    twin.is_pause_set_aside = source.is_pause_set_aside
    twin.ending = source.ending
    twin.result = source.result
    twin.claims = source.claims.copy()
    twin.interruption = source.interruption
    twin.interrupted_for = source.interrupted_for
    twin.disputed = source.disputed
    twin.objection_lead = source.objection_lead
    twin.settled = source.settled.copy()

"""A bot gives way to an objection, judges none, blocks no agreement and keeps nobody waiting."""

from typing import Final

from ..rules.between_scenes import BetweenScenes
from ..rules.interruptions import ABSTAIN, AgreeToEnd, AnswerObjection, JudgeObjection, Pause
from ..state.moves import GO_AHEAD, PASS

COURTEOUS_MOVES: Final = {
    AnswerObjection.NAME: PASS,
    JudgeObjection.NAME: ABSTAIN,
    AgreeToEnd.NAME: GO_AHEAD,
    BetweenScenes.NAME: GO_AHEAD,
    Pause.NAME: GO_AHEAD,
}

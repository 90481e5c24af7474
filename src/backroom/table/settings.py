"""What is agreed when a table is opened, apart from the game's own rules."""

from dataclasses import dataclass

from backroom.core.errors import SetupError, unknown

SECONDS_PER_BEAT = {"slow": 1.2, "normal": 0.7, "fast": 0.3, "instant": 0.0}


@dataclass(frozen=True)
class Settings:
    pace: str = "normal"
    absence_seconds: int = 600
    hints: bool = True
    one_vote_seats_a_newcomer: bool = False
    """A lone voter could pose as the newcomer, and so see a second hand."""
    version_name: str = ""
    """That of the workshop's version, if the table was opened from one."""
    playtest_id: str | None = None

    def __post_init__(self) -> None:
        if self.pace not in SECONDS_PER_BEAT:
            raise SetupError(unknown("pace", self.pace, SECONDS_PER_BEAT))

    @property
    def seconds_per_beat(self) -> float:
        return SECONDS_PER_BEAT[self.pace]

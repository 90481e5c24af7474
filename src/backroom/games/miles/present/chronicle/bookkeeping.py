"""The numbers behind the story, a line for each event."""

from backroom.core.events import Event
from backroom.core.wording import counted, listed

from ...state.config import ATTRIBUTES
from .cast import Cast
from .scene import Scene

_OF_THE_TABLE = ("objection", "insist", "ruling", "proposal", "play_on", "pass")
"""The players do these, and not their Organizations, so the log's own sentences serve."""


def line_for(event: Event, cast: Cast, scene: Scene | None) -> str:
    """'' for an event that is not worth keeping, or that the story tells."""
    data = event.data
    match event.kind:
        case "vote":
            voter, chosen = cast.players[data["seat"]], cast.organization(data["for"])
            return f"{voter} names {chosen} as the most openly known"
        case "attributes":
            names = [ATTRIBUTES[at].title() for at in data["attributes"]]
            return f"The scene turns on {listed(names)}"
        case "tag":
            asset = cast.asset(data["seat"], data["asset"])
            return f"An Asset is tagged for {cast.organization(data['seat'])}: {asset}"
        case "reveal":
            giver, taker = cast.organization(data["seat"]), cast.organization(data["side"])
            return f"{counted(data['points'], 'Scene Point')} from {giver} to {taker}"
        case "result" if scene is not None:
            piles = [
                f"{data[role]} for {cast.organization(seat)}"
                for role, seat in (("framer", scene.framer), ("target", scene.target))
            ]
            return f"Scene Points in the Contest: {listed(piles)}"
        case "victory":
            return f"A Victory for {cast.organization(data['seat'])}"
        case "raised" if scene is not None:
            return (
                f"{scene.active(data['seat'])} gains 1 in {ATTRIBUTES[data['attribute']].title()}"
            )
        case "debt":
            return f"Now owed: {cast.debt(data)}"
        case "repaid":
            return f"Repaid: {cast.debt(data)}"
    return event.sentence(cast.players) if event.kind in _OF_THE_TABLE else ""

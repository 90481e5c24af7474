"""The set-up. Its numbers are the steps in `rules.md`."""

import math

from backroom.core.hooks.drawing import INK, callout, element, label, picture

from ..state.config import Config

_WIDTH, _HEIGHT = 400, 160
_MIDDLE = (_WIDTH / 2, _HEIGHT / 2)
_TO_A_PLACE = (140, 48)
_SHEET = (40, 52)
_WAX = "#a32a22"
_CALLOUT_RADIUS = 8


def diagram_of(config: Config) -> str:
    turns = [math.tau * seat / config.players for seat in range(config.players)]
    across, down = _MIDDLE
    places = [
        (across - _TO_A_PLACE[0] * math.sin(it), down + _TO_A_PLACE[1] * math.cos(it))
        for it in turns
    ]
    x, y = places[0]
    tokens = [
        element(
            "circle",
            cx=across - 34 + 7 * n,
            cy=down - 8 + 3 * (n % 2),
            r=6,
            fill=_WAX,
            stroke="#fff",
        )
        for n in range(5)
    ]
    return picture(
        (0, 0, _WIDTH, _HEIGHT),
        element("rect", width=_WIDTH, height=_HEIGHT, rx=4, fill="#dfe6e2"),
        *(_sheet(left - 22, top, "Organization") for left, top in places),
        *(_sheet(left + 22, top, "Characters") for left, top in places),
        *tokens,
        label(across - 20, down + 10, 9, "Scene Points"),
        element("circle", cx=across + 36, cy=down - 7, r=8, fill="#d9b64e", stroke=INK),
        label(across + 36, down + 10, 9, "Coin"),
        callout(x - 52, y, _CALLOUT_RADIUS, 1),
        callout(x + 52, y, _CALLOUT_RADIUS, 2),
        callout(across - 56, down - 6, _CALLOUT_RADIUS, 3),
    )


def _sheet(x: float, y: float, title: str) -> str:
    width, height = _SHEET
    left, top = x - width / 2, y - height / 2
    lines = "".join(f"M{left + 4:g} {top + down:g}h{width - 8}" for down in range(20, height, 7))
    paint = {"fill": "#f3ead3", "stroke": INK, "stroke_width": 0.5}
    return "".join(
        [
            element("rect", x=left, y=top, width=width, height=height, **paint),
            element("rect", x=left, y=top, width=width, height=12, fill="#22384a"),
            element("path", d=lines, stroke="#b3a683", stroke_width=0.6),
            label(x, top + 6, 6.2, title, "#fff"),
        ]
    )

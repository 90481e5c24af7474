"""Small helpers for a game that draws in SVG."""

from html import escape

_CALLOUT_COLOUR = "#f0c050"
INK = "#23201a"


def element(tag: str, *inside: str, **attributes: object) -> str:
    """`inside` is markup. An underscore in an attribute's name stands for a hyphen."""
    written = "".join(
        f' {name.replace("_", "-")}="{escape(f"{it:.5g}" if isinstance(it, float) else str(it))}"'
        for name, it in attributes.items()
    )
    return f"<{tag}{written}>{''.join(inside)}</{tag}>"


def picture(box: tuple[float, float, float, float], *inside: str) -> str:
    """`box` is the left, the top, the width and the height of what is shown."""
    shown = " ".join(f"{each:g}" for each in box)
    return element("svg", *inside, xmlns="http://www.w3.org/2000/svg", viewBox=shown)


def placed(x: float, y: float, scale: float, *inside: str) -> str:
    return element("g", *inside, transform=f"translate({x:.5g} {y:.5g}) scale({scale:.5g})")


def label(x: float, y: float, size: float, words: object, colour: str = INK) -> str:
    """Centred on the point. It is set large and then scaled, since browsers round small type."""
    font = {"font_family": "Libertinus Serif, Georgia, serif", "font_weight": 700, "font_size": 20}
    text = element("text", escape(str(words)), y=6, fill=colour, text_anchor="middle", **font)
    return placed(x, y, size / 20, text)


def callout(x: float, y: float, radius: float, step: int) -> str:
    """The number of one of the steps of setting up."""
    paint = {"fill": _CALLOUT_COLOUR, "stroke": INK, "stroke_width": radius / 9}
    return element("circle", cx=x, cy=y, r=radius, **paint) + label(x, y, 1.5 * radius, step)

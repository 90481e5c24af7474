"""A section as an SVG picture."""

import math
from functools import partial
from typing import Any

import altair as alt
import vl_convert

from backroom.core.hooks.study import Backdrop, Kind
from backroom.lab.readings import Section

_WIDTH = 380
_ROW_HEIGHT = 19
_LONGEST_LABEL = 290
_MOST_TICKS = 12
_MOST_BARS = 40
_INK = "#14406e"
_FAINT = "#8c8164"
_NUMBER_FORMATS = {Kind.SHARE: "%", Kind.GAIN: "~%"}


def plot(section: Section, backdrop: Backdrop | None) -> str:
    if section.topic.kind is Kind.PLACES:
        chart = _heat_map(section, backdrop)
    else:
        chart = _histogram(section) if section.topic.kind is Kind.SPREAD else _dots(section)
    styled = chart.configure_axis(
        labelFontSize=13, titleFontSize=13, titleFontWeight="normal", gridColor="#e8e2d2"
    ).configure_view(stroke=None)
    # The data is our own, so checking it against the schema would only cost seconds.
    return vl_convert.vegalite_to_svg(styled.to_dict(validate=False), allowed_base_urls=[])


def _chart(rows: list[dict[str, Any]]) -> Any:
    return alt.Chart({"values": rows})


def _dots(section: Section) -> Any:
    """A reading from too few games for an interval is a hollow dot."""
    topic = section.topic
    rows = []
    for reading in section.shown:
        ends = dict(zip(("low", "high"), reading.interval.ends or (), strict=False))
        value = reading.interval.value
        rows.append({"label": reading.label, "value": value, "sure": bool(ends), **ends})
    labels = alt.Y("label:N").scale(domain=[reading.label for reading in section.shown])
    labels = labels.axis(
        title=None, labelLimit=_LONGEST_LABEL, ticks=False, domain=False, grid=True, labelPadding=10
    )
    axis = alt.Axis(title=topic.unit, format=_NUMBER_FORMATS.get(topic.kind, "~f"), tickCount=5)
    across, values = partial(alt.X, axis=axis), _chart(rows).encode(y=labels)
    layers = [
        values.mark_rule(color=_INK, strokeWidth=2).encode(x=across("low:Q"), x2="high:Q"),
        values.mark_point(stroke=_INK, size=50, opacity=1).encode(
            x=across("value:Q"),
            fill=alt.condition("datum.sure", alt.value(_INK), alt.value("white")),
        ),
    ]
    if topic.even is not None:
        even = _chart([{"even": topic.even}]).mark_rule(color=_FAINT, strokeDash=[4, 3])
        layers.insert(0, even.encode(x=across("even:Q")))
    return alt.layer(*layers).properties(width=_WIDTH, height=_ROW_HEIGHT * len(rows) + 6)


def _histogram(section: Section) -> Any:
    shares = {int(reading.label): reading.interval.value for reading in section.readings}
    step = math.ceil((max(shares) - min(shares) + 1) / _MOST_BARS)
    rows = [
        {
            "from": low - 0.5,
            "to": low + step - 0.5,
            "share": sum(shares.get(low + each, 0) for each in range(step)),
        }
        for low in range(min(shares), max(shares) + 1, step)
    ]
    ticks = list(range(min(shares), max(shares) + 1, step * math.ceil(len(rows) / _MOST_TICKS)))
    across = alt.X("from:Q", bin="binned").scale(zero=False, nice=False)
    across = across.axis(title=section.topic.unit, format="d", values=ticks, grid=False)
    up = alt.Y("share:Q", axis=alt.Axis(title="share of games", format="%", tickCount=4))
    bars = _chart(rows).mark_bar(color=_INK).encode(x=across, x2="to:Q", y=up)
    return bars.properties(width=_WIDTH, height=160)


def _heat_map(section: Section, backdrop: Backdrop | None) -> Any:
    squares = []
    for reading in section.readings:
        x, y = map(int, reading.label.split())
        squares.append({"x": x, "y": y, "x2": x + 1, "y2": y + 1, "value": reading.interval.value})
    backdrop = backdrop or Backdrop(
        max(each["x2"] for each in squares), max(each["y2"] for each in squares), []
    )
    across = alt.X("x:Q", scale=alt.Scale(domain=[0, backdrop.width], nice=False), axis=None)
    down = alt.Y("y:Q", scale=alt.Scale(domain=[backdrop.height, 0], nice=False), axis=None)
    shade = alt.Color("value:Q").scale(type="sqrt", scheme="yelloworangered", domainMin=0)
    shade = shade.legend(
        title=section.topic.unit, titleFontWeight="normal", labelFontSize=12, titleFontSize=12
    )
    corners = [
        {"outline": number, "place": place, "x": x, "y": y}
        for number, outline in enumerate(backdrop.outlines)
        for place, (x, y) in enumerate([*outline, outline[0]])
    ]
    heat = (
        _chart(squares)
        .mark_rect(clip=True)
        .encode(x=across, y=down, x2="x2:Q", y2="y2:Q", color=shade)
    )
    lines = _chart(corners).mark_line(color="#23201a", strokeWidth=1.2)
    outlines = lines.encode(x=across, y=down, detail="outline:N", order="place:Q")
    return alt.layer(heat, outlines).properties(
        width=_WIDTH, height=_WIDTH * backdrop.height / backdrop.width
    )

"""Draw curves as a grid of panels: a row for each metric, a column for each way to aggregate."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ontosense.arrays import Doubles
from ontosense.sensitivity.curves import Curve
from ontosense.sensitivity.options import method_order
from ontosense.similarity import METRICS, Method

_INK, _FAINT, _LATER_ROUNDS = "#22272e", "#e1e4e8", "#f4f5f7"
_COLOURS = ("#0072b2", "#009e73", "#d55e00", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
"""Okabe and Ito's, which stay apart under colour blindness. Markers differ as well."""
_MARKERS = "os^DvP"
_NOISE_COLOURS = {"pair": _INK, "best": "#d55e00"}
_NOISE_DASHES: dict[str, Any] = {"pair": (0, (1, 1.6)), "best": (0, (4.5, 2))}
_NOISE_LABELS = {"pair": "noise: single pairs", "best": "noise: best match"}

# In inches. A fixed layout draws several times faster than one that measures its text.
_PANEL_WIDTH, _PANEL_HEIGHT, _GAP = 1.95, 1.35, 0.2
_LEFT, _RIGHT, _TOP, _BOTTOM = 1.0, 0.25, 1.2, 0.6
_LEAST_WIDTH, _LEAST_HEIGHT = 6.6, 2.8
_LONGEST_AXIS = 1.6
"""In widths of the first round."""

_STYLE = {
    "font.size": 9,
    "text.color": _INK,
    "axes.edgecolor": "#6b7280",
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titley": 1.0,  # Else each title's place is searched for.
    "xtick.labelsize": 8,
    "ytick.labelsize": 8,
    "xtick.color": "#4b5563",
    "ytick.color": "#4b5563",
    "svg.fonttype": "none",
    "svg.hashsalt": "ontosense",  # Else ids are random, and equal studies give unequal files.
}
_NO_METADATA: dict[str, dict[str, None]] = {
    "svg": dict.fromkeys(("Creator", "Date", "Format", "Type")),
    "png": {"Software": None},
}


def draw(curves: Sequence[Curve], title: str, each_query: bool) -> dict[str, bytes]:
    """One figure, as SVG and as PNG. A method's curves of different sizes share its panel."""
    images = {}
    with style.context(["default", _STYLE]):
        figure = _grid(curves, title, each_query)
        for kind, metadata in _NO_METADATA.items():
            with BytesIO() as file:
                figure.savefig(file, format=kind, dpi=200, metadata=metadata)
                images[kind] = file.getvalue()
    return images


def _grid(curves: Sequence[Curve], title: str, each_query: bool) -> Figure:
    panels: dict[Method, list[Curve]] = {}
    for curve in curves:
        panels.setdefault(Method.parse(curve.method), []).append(curve)
    rows = sorted({method.metric for method in panels}, key=METRICS.index)
    columns = sorted({_column(method) for method in panels}, key=method_order)
    cells = {it: (rows.index(it.metric), columns.index(_column(it))) for it in panels}
    sizes = sorted({curve.size for curve in curves})

    inner_width = max(len(columns) * (_PANEL_WIDTH + _GAP), _LEAST_WIDTH) - _GAP
    inner_height = max(len(rows) * (_PANEL_HEIGHT + _GAP), _LEAST_HEIGHT) - _GAP
    width, height = _LEFT + inner_width + _RIGHT, _TOP + inner_height + _BOTTOM
    figure = Figure((width, height))
    across, down = (inner_width + _GAP) / len(columns), (inner_height + _GAP) / len(rows)

    def write(x: float, y: float, text: str, ha: str = "center", **options: Any) -> None:
        figure.text(x / width, y / height, text, ha=ha, va="center", **options)

    last = max(1, *(curve.fraction[-1] for curve in curves))
    for method, (row, column) in cells.items():
        left, bottom = _LEFT + column * across, _BOTTOM + (len(rows) - 1 - row) * down
        box = left / width, bottom / height, (across - _GAP) / width, (down - _GAP) / height
        axes = figure.add_axes(box)
        lowest = all(other[1] != column or other[0] <= row for other in cells.values())
        leftmost = all(other[0] != row or other[1] >= column for other in cells.values())
        _frame(axes, last, lowest, leftmost)
        for curve in panels[method]:
            _plot(axes, curve, last, sizes, each_query)
    for row, metric in enumerate(reversed(rows)):
        name = metric.upper() if metric == "hrss" else metric.title()
        write(0.42, _BOTTOM + (row + 0.5) * down - _GAP / 2, name, rotation=90, weight="bold")
    for column, method in enumerate(columns):
        middle = _LEFT + (column + 0.5) * across - _GAP / 2
        write(middle, height - _TOP + 0.3, method.aggregation, weight="bold")
        write(middle, height - _TOP + 0.13, method.summary or "")
    squeezed = " (later rounds, on grey, are squeezed)" if last > _LONGEST_AXIS else ""
    write(_LEFT + inner_width / 2, 0.17, f"Decay, in % of the query's size{squeezed}")
    write(0.16, _BOTTOM + inner_height / 2, "Similarity of the best match", rotation=90)
    write(0.1, height - 0.2, title, ha="left", size=11, weight="bold")
    _legend(figure, sizes, (0.1 / width, 1 - 0.5 / height))
    return figure


def _column(method: Method) -> Method:
    """What the methods of one column have in common."""
    return replace(method, metric=METRICS[0])


def _across(fractions: Sequence[float] | Doubles, last: float) -> Doubles:
    """Where decays lie on an axis that ends at `last`.

    Methods sink in the first round, so that keeps its width, and all later ones share the rest.
    """
    return np.asarray(np.interp(fractions, (0, 1, last), (0, 1, min(last, _LONGEST_AXIS))))


def _frame(axes: Axes, last: float, lowest: bool, leftmost: bool) -> None:
    """Ticks are slow to draw, so only the outer panels have them. All have the grid."""
    marked = [0, 0.25, 0.5, 0.75, 1] if last < 1.4 else [0, 0.5, 1, last]
    across, up = _across(marked, last), [0, 0.25, 0.5, 0.75, 1]
    end = min(last, _LONGEST_AXIS)
    xlim, ylim = (-0.03 * end, 1.03 * end), (-0.03, 1.05)
    axes.set(xlim=xlim, ylim=ylim)
    if last > 1:
        axes.axvspan(1, xlim[1], color=_LATER_ROUNDS, linewidth=0, zorder=-1)
    lines = [[(x, ylim[0]), (x, ylim[1])] for x in across]
    lines += [[(xlim[0], y), (xlim[1], y)] for y in up]
    axes.add_collection(LineCollection(lines, colors=_FAINT, linewidths=0.5, zorder=0), False)
    axes.xaxis.set_visible(lowest)
    axes.yaxis.set_visible(leftmost)
    if lowest:
        axes.set_xticks(across, [f"{fraction * 100:.0f}" for fraction in marked])
    if leftmost:
        axes.set_yticks(up[::2])


def _plot(axes: Axes, curve: Curve, last: float, sizes: list[int], each_query: bool) -> None:
    look = _look(sizes.index(curve.size))
    colour, x, mean, error = look["color"], _across(curve.fraction, last), curve.mean, 2 * curve.se
    shade = 0.18 if len(sizes) == 1 else 0.13
    axes.fill_between(x, mean - error, mean + error, color=colour, linewidth=0, alpha=shade)
    if each_query:
        lines = [np.column_stack([x, scores]) for scores in curve.scores.T]
        axes.add_collection(LineCollection(lines, colors=colour, linewidths=0.4, alpha=0.45), False)
    # At most ten markers in the first round, and then one at the end of each.
    dotted = [*range(0, curve.size, -(-curve.size // 10)), *range(curve.size, len(x), curve.size)]
    axes.plot(x, mean, markevery=[step for step in dotted if step < len(x)], **look)
    for name, level in curve.noise._asdict().items():
        line = _noise_look(name, sizes) | ({"color": colour} if len(sizes) > 1 else {})
        axes.plot(axes.get_xlim(), (level, level), zorder=3, **line)


def _look(place: int) -> dict[str, Any]:
    colour, marker = _COLOURS[place % len(_COLOURS)], _MARKERS[place % len(_MARKERS)]
    return {"color": colour, "marker": marker, "markersize": 2.6, "linewidth": 1.3}


def _noise_look(name: str, sizes: list[int]) -> dict[str, Any]:
    colour, width = (_NOISE_COLOURS[name], 1.1) if len(sizes) == 1 else (_INK, 0.7)
    return {"color": colour, "linewidth": width, "linestyle": _NOISE_DASHES[name]}


def _legend(figure: Figure, sizes: list[int], corner: tuple[float, float]) -> None:
    handles = [Line2D([], [], label=f"size {size}", **_look(at)) for at, size in enumerate(sizes)]
    handles += [
        Line2D([], [], label=label, **_noise_look(name, sizes))
        for name, label in _NOISE_LABELS.items()
    ]
    if len(sizes) == 1:
        handles[0].set_label("mean, with ± 2 standard errors")
    figure.legend(
        handles=handles,
        loc="center left",
        bbox_to_anchor=corner,
        ncols=5 if len(handles) <= 5 else -(-len(handles) // 2),
        frameon=False,
        fontsize=8.5,
        columnspacing=1.4,
        borderaxespad=0,
        borderpad=0,
    )

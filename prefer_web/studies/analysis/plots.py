"""A study's plots, readable in grey print and by colour-blind readers."""

import io
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

import matplotlib
import numpy as np
from django.utils.translation import gettext as _
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont, get_font

from prefer_web.studies.analysis.ancova import Ancova
from prefer_web.studies.analysis.records import Records
from prefer_web.studies.analysis.results import Results

# Okabe and Ito's colours, each with a shape of its own.
COLOURS = ["#009E73", "#D55E00", "#0072B2", "#CC79A7", "#E69F00", "#000000"]
MARKERS = "os^Dvp"

matplotlib.rcParams.update(
    {
        # Labels stay text in an SVG, so the reader's fonts draw arm names in any script.
        "svg.fonttype": "none",
        "text.parse_math": False,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
    }
)
warnings.filterwarnings("ignore", message="Glyph .* missing from font")


@dataclass(frozen=True)
class Plot:
    name: str
    description: str
    figure: Figure

    def image(self, kind: str) -> bytes:
        file = io.BytesIO()
        self.figure.savefig(file, format=kind, dpi=300)
        return file.getvalue()


def can_draw(text: str) -> bool:
    """Whether the bundled font, which a PNG depends on, has every character."""
    return set(map(ord, text)) <= get_font(findfont("DejaVu Sans")).get_charmap().keys()


def plots(records: Records, results: Results) -> Iterator[Plot]:
    if any(summary.n for arm in results.descriptives.values() for summary in arm.values()):
        description = _("Mean score by arm and test, with 95% confidence intervals")
        yield Plot("means", description, _means(records, results))
    if isinstance(results.ancova, Ancova):
        description = _("Each student’s two scores, with the ANCOVA’s line for each arm")
        yield Plot("students", description, _students(records, results.ancova))
        if any(contrast.g for contrast in results.ancova.contrasts):
            description = _("Hedges’ g for each pair of arms, with 95% confidence intervals")
            yield Plot("effects", description, _effects(records, results.ancova))


def _canvas(records: Records, height: float = 3.8) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(5.2, height), layout="constrained")
    axes = figure.subplots()
    if records.simulated:
        axes.set_title(_("Simulated data"), loc="right", fontsize="small", color="dimgrey")
    return figure, axes


def _means(records: Records, results: Results) -> Figure:
    figure, axes = _canvas(records)
    places, lines = np.arange(len(records.phases)), []
    for index, phases in enumerate(results.descriptives.values()):
        mean, high = np.array([(each.mean, each.high) for each in phases.values()], dtype=float).T
        dodged = places + 0.06 * (index - (len(records.arms) - 1) / 2)
        lines.append(
            axes.errorbar(
                dodged, mean, high - mean, color=COLOURS[index], marker=MARKERS[index], capsize=3
            )
        )
    names = {"pre": _("Pre-test"), "post": _("Post-test"), "delayed": _("Delayed test")}
    axes.set_xticks(places, [names[phase] for phase in records.phases])
    top = records.score_levels - 1
    axes.set(xlim=(-0.4, places[-1] + 0.4), ylim=(-0.1, top + 0.1), ylabel=_("Mean score"))
    figure.legend(
        [bars.lines[0] for bars in lines], list(records.arms), loc="outside lower center", ncols=3
    )
    return figure


def _students(records: Records, result: Ancova) -> Figure:
    figure, axes = _canvas(records)
    scores = [
        np.array([(before.score, after.score) for before, after in records.pairs(arm, "post")])
        for arm in records.arms
    ]
    centre, dots = np.vstack(scores)[:, 0].mean(), []
    for index, (own, arm) in enumerate(zip(scores, result.adjusted_means, strict=True)):
        colour, ends = COLOURS[index], np.array([own[:, 0].min(), own[:, 0].max()])
        dots.append(
            axes.scatter(
                own[:, 0], own[:, 1], color=colour, marker=MARKERS[index], alpha=0.65, s=24
            )
        )
        axes.plot(ends, arm.mean.value + result.slope.value * (ends - centre), color=colour)
    axes.set(xlabel=_("Pre-test score"), ylabel=_("Post-test score"))
    figure.legend(dots, list(records.arms), loc="outside lower center", ncols=3)
    return figure


def _effects(records: Records, result: Ancova) -> Figure:
    effects = [(f"{c.first} −\n{c.second}", c.g) for c in reversed(result.contrasts) if c.g]
    figure, axes = _canvas(records, height=1.2 + 0.55 * len(effects))
    g, high = np.array([(effect.value, effect.high) for _label, effect in effects]).T
    axes.axvline(0, color="grey", linestyle="dashed", linewidth=1)
    axes.errorbar(g, range(len(g)), xerr=high - g, fmt="o", color="black", capsize=3)
    axes.set_yticks(range(len(g)), [label for label, _effect in effects])
    axes.set(xlabel=_("Hedges’ g"), ylim=(-0.6, len(g) - 0.4))
    return figure

"""A trend as a picture."""

from math import ceil
from pathlib import Path

from causal_agent.extras import require_extra
from causal_agent.knowledge.errors import KnowledgeError
from causal_agent.knowledge.questions.answers import Answer

SUFFIXES = (".png", ".svg", ".pdf")
MOST_LABELS = 14


def plot_trend(trend: Answer, path: Path) -> None:
    """The rate in each period, split by rise and fall, above the volume that it is a share of."""
    if path.suffix.lower() not in SUFFIXES:
        raise KnowledgeError(f"A plot's name ends in {', '.join(SUFFIXES[:-1])} or {SUFFIXES[-1]}.")
    require_extra("knowledge", "matplotlib", "A plot")
    from matplotlib.figure import Figure

    periods, places = trend.periods, range(len(trend.periods))
    figure = Figure(figsize=(9, 5.2), layout="constrained")
    rates, volumes = figure.subplots(2, sharex=True, height_ratios=[3, 1])
    parts = {
        ("no direction stated", "#5b7fb5"): [max(it.sentences - it.rising - it.falling, 0) for it in periods],
        ("rising", "#d9822b"): [it.rising for it in periods],
        ("falling or lacking", "#2a9d8f"): [it.falling for it in periods],
    }
    bottoms = [0.0] * len(periods)
    for (label, colour), counts in parts.items():
        if any(counts):
            heights = [
                1000 * count / (it.all_sentences or 1) for count, it in zip(counts, periods, strict=True)
            ]
            rates.bar(places, heights, bottom=bottoms, color=colour, label=label)
            bottoms = [bottom + height for bottom, height in zip(bottoms, heights, strict=True)]
    if any(it.rising or it.falling for it in periods):
        rates.legend(frameon=False)
    rates.set_title(f'Causal claims reported on "{trend.about[0]}"', loc="left", parse_math=False)
    rates.set_ylabel("per 1,000 sentences")
    rates.set_ylim(0, 1.08 * max(bottoms))
    volumes.bar(places, [it.all_sentences for it in periods], color="#b8bec8")
    volumes.set_ylabel("all sentences")
    every = ceil(len(periods) / MOST_LABELS)
    volumes.set_xticks(places[::every], [it.period for it in periods[::every]], rotation=45, ha="right")
    for axes in (rates, volumes):
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=120)

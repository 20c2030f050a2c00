"""A neighbourhood as one interactive HTML file, which loads nothing."""

import base64
import hashlib
from importlib.resources import files
from textwrap import wrap

from jinja2 import Environment, StrictUndefined

from causal_agent.knowledge.graph import KnowledgeGraph
from causal_agent.knowledge.questions.answers import REPORTED
from causal_agent.knowledge.views.neighbourhood import Neighbourhood
from causal_agent.pictures.geometry import lay_out
from causal_agent.pictures.scene import Link as Arrow

LABEL_COLUMNS, LABEL_LINES = 26, 2
CHARACTER_WIDTH, LINE_HEIGHT = 7, 16


def neighbourhood_page(graph: KnowledgeGraph, part: Neighbourhood) -> str:
    edges = graph.links(part.claims, part.relevance)
    names = dict.fromkeys(name for edge in edges for name in (edge.cause, edge.effect))
    labels = {name: wrap(name, LABEL_COLUMNS, max_lines=LABEL_LINES, placeholder="…") for name in names}
    # The layout ends an edge at the side of a layer, so only boxes of one size all touch their edges.
    size = complex(
        24 + CHARACTER_WIDTH * max(len(line) for lines in labels.values() for line in lines),
        12 + LINE_HEIGHT * max(map(len, labels.values())),
    )
    layout = lay_out(dict.fromkeys(names, size), [Arrow(edge.cause, edge.effect) for edge in edges])
    data = {
        "frame": [*_xy(layout.corner), *_xy(layout.size)],
        "topics": [
            {
                "name": name,
                "lines": labels[name],
                "centre": _xy(layout.boxes[name].centre),
                "size": _xy(size),
                "focus": name in part.focus,
            }
            for name in names
        ],
        "edges": [
            edge.model_dump(mode="json")
            | {"points": list(map(_xy, [curves[0][0], *(p for it in curves for p in it[1:])]))}
            for edge, curves in zip(edges, layout.curves, strict=True)
        ],
    }
    template, style, script = (
        files(__package__).joinpath("templates", f"page.{kind}").read_text(encoding="utf-8")
        for kind in ("html", "css", "js")
    )
    page = Environment(autoescape=True, undefined=StrictUndefined).from_string(template)
    return page.render(
        part=part,
        notice=REPORTED,
        data=data,
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
    )


def _xy(point: complex) -> list[float]:
    return [round(point.real, 1), round(point.imag, 1)]


def _hash(source: str) -> str:
    """The page's content policy lets only its own style and script run."""
    return base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()

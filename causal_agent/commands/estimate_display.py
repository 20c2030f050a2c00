"""How `ask --data` lays out an estimate."""

from __future__ import annotations

from typing import TYPE_CHECKING

from causal_agent.commands.answer_display import section
from causal_agent.display.answers import abridged
from causal_agent.display.premises import graph_lines

if TYPE_CHECKING:
    from causal_agent.estimation.report import Estimate


def estimate_text(estimate: Estimate) -> str:
    sections = {
        "Warnings": estimate.warnings,
        "How": [estimate.explanation],
        "Formula": [estimate.formula],
        "Assumptions": estimate.assumptions,
        "Question as read": [estimate.question],
        "Graph as read": abridged(graph_lines(estimate.graph)),
    }
    blocks = [section(heading, lines) for heading, lines in sections.items() if lines]
    return "\n\n".join([f"Estimate: {estimate.headline}", *blocks])

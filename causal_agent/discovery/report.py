"""Proposals and checks, in words and as JSON."""

from __future__ import annotations

from typing import TYPE_CHECKING

from causal_agent.display.answers import abridged
from causal_verifiers.premises import Independence

if TYPE_CHECKING:
    from causal_agent.discovery.checking import Edit, GraphCheck
    from causal_agent.discovery.proposal import Proposal

_CAUTION = "These edits are suggestions. A hidden common cause can look like a missing edge."


def proposal_json(proposal: Proposal) -> dict[str, object]:
    return {
        "status": "estimated",
        "model": proposal.model,
        "variables": list(proposal.variables),
        "edges": [
            {"cause": a, "effect": b, "support": round(it, 3)} for (a, b), it in proposal.support.items()
        ],
        "left_out": [{"cause": a, "effect": b, "reason": it} for (a, b), it in proposal.left_out.items()],
        "replies": proposal.replies,
        "unreadable_replies": proposal.unreadable_replies,
    }


def check_json(check: GraphCheck) -> dict[str, object]:
    def edges(change: str) -> list[list[str]]:
        return [list(edit.edge) for edits in check.repairs for edit in edits if edit.change == change]

    return {
        "status": check.status,
        "rows": check.rows,
        "tested": check.tested,
        "untested": check.untested,
        "failures": [
            {"x": it.x, "y": it.y, "given": list(it.given), "p": p} for it, p in check.failures.items()
        ],
        "contradicted_edges": edges("reverse"),
        "missing_edges": edges("add"),
        "unsupported_edges": [list(edge) for edge in check.unsupported],
        "explanation": "\n".join(check_lines(check)),
    }


def check_lines(check: GraphCheck) -> list[str]:
    tests = f"{check.tested} tested, on {check.rows:,} rows"
    lines = [
        {
            "contradicted": f"The data contradict {len(check.failures)} of the graph's independences "
            f"({tests}).",
            "not_contradicted": f"The data contradict none of the graph's independences ({tests}). "
            "That does not prove it: other graphs imply the same ones.",
            "untestable": "The graph implies no independence that these data can test.",
        }[check.status]
    ]
    lines += abridged([f"  {_dependence(it)} (adjusted p = {p:.2g})" for it, p in check.failures.items()])
    lines += [*map(_repair, check.repairs), _CAUTION] if check.repairs else []
    lines += (f"No sign in the data of {a} -> {b}. It may be absent, or weak." for a, b in check.unsupported)
    if check.untested:
        lines.append(f"Not tested, for want of rows or of variation: {check.untested}.")
    return lines + check.notes


def _dependence(statement: Independence) -> str:
    given = f" given {', '.join(statement.given)}" if statement.given else ""
    return f"{statement.x} and {statement.y} are dependent{given}"


def _repair(edits: list[Edit]) -> str:
    listed = " or ".join(" -> ".join(edit.edge) for edit in edits)
    return (
        f"Seems missing: {listed}" if edits[0].change == "add" else f"Seems to point the wrong way: {listed}"
    )

"""Why a set is or is not valid to adjust for."""

from __future__ import annotations

from dataclasses import dataclass

from causal_verifiers.axioms.adjustment import AdjustmentSets, Criterion
from causal_verifiers.axioms.paths import blocker, directed_path
from causal_verifiers.axioms.separation import open_path
from causal_verifiers.axioms.separators import Separators
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.graph.path import Path
from causal_verifiers.queries import evidence
from causal_verifiers.queries.base import Proof
from causal_verifiers.queries.evidence import Certificate, shown
from causal_verifiers.queries.sets import braces, in_brief, named


@dataclass(frozen=True)
class AdjustmentProofs:
    graph: CausalGraph
    family: AdjustmentSets
    criterion: Criterion

    def valid(self, members: frozenset[str]) -> Proof:
        family = self.family
        text = evidence.why_all_blocked(self.graph, self._paths_to_block(), members, self._noun)
        if members and self.criterion == "backdoor":
            text += f" No member is a descendant of {named(family.x)}."
        elif members:
            text += " No member lies on a causal path or descends from one."
        separation = evidence.separation_certificate(family.graph, family.x, family.y, members)
        return Proof(
            text, self._certificate("valid_adjustment", adjust=sorted(members), separation=separation)
        )

    def faults(self, members: frozenset[str]) -> Proof:
        """Every kind of thing that is wrong with a set."""
        hidden, forbidden = members & self.graph.latent, members & self.family.forbidden
        sentences = [f"{in_brief(hidden)} cannot be adjusted for, being unobserved."] if hidden else []
        sentences += self._why_forbidden(forbidden)
        if path := self._open_path(members):
            noun = "non-causal path" if path.arrows[0] == "->" else "back-door path"
            sentences.append(f"The {noun} {evidence.why_blocked(self.graph, path, members)}.")
        certificate = self._certificate(
            "invalid_adjustment",
            adjust=sorted(members),
            unobserved=sorted(hidden),
            forbidden=sorted(forbidden),
            open_path=path and evidence.path_data(path),
        )
        return Proof(" ".join(sentences), certificate)

    def invalid(self, members: frozenset[str]) -> Proof:
        """The faults of a set, and a set that would work."""
        faults, instead = self.faults(members), self.family.minimal()
        if instead is None:
            remedy = self.none_valid()
            advice = f"No set would work. {remedy.explanation}"
        else:
            remedy = self.valid(frozenset(instead))
            advice = f"Adjusting for {braces(instead) if instead else 'nothing'} would work."
        return Proof(f"{faults.explanation} {advice}", {**faults.certificate, "instead": remedy.certificate})

    def not_minimal(self, members: frozenset[str]) -> Proof:
        family = self.family
        fewer = frozenset(
            Separators(family.graph, family.x, family.y, set(self.graph.nodes) - members).minimal() or ()
        )
        subset = braces(fewer) if fewer else "the empty set"
        return Proof(
            f"{braces(members)} is valid but not minimal: {subset} works too.",
            {"kind": "not_minimal", "adjust": sorted(members), "subset": self.valid(fewer).certificate},
        )

    def none_valid(self) -> Proof:
        proof = evidence.unblockable_proof(self.family, self._noun)
        return Proof(proof.explanation, self._certificate("no_adjustment", obstacle=proof.certificate))

    @property
    def _noun(self) -> str:
        return "back-door path" if self.criterion == "backdoor" else "non-causal path"

    def _certificate(self, kind: str, **evidence: object) -> Certificate:
        ends = {"x": sorted(self.family.x), "y": sorted(self.family.y)}
        return {"kind": kind, **ends, "criterion": self.criterion, **evidence}

    def _paths_to_block(self) -> list[Path] | None:
        paths = evidence.readable_paths(self.graph, self.family.x, self.family.y)
        if self.criterion == "backdoor":
            return paths and [path for path in paths if path.arrows[0] != "->"]
        return paths and [path for path in paths if set(path.arrows) != {"->"}]

    def _open_path(self, members: frozenset[str]) -> Path | None:
        family = self.family
        if path := open_path(family.graph, family.x, set(family.y), members):
            return path
        # A forbidden member can also open a path that begins as a causal one, which the cut graph lacks.
        above = self.graph.ancestors(members)
        return next(
            (path for path in self._paths_to_block() or () if not blocker(path, members, above)), None
        )

    def _why_forbidden(self, forbidden: frozenset[str]) -> list[str]:
        graph, family = self.graph, self.family
        sentences = []
        if mediators := forbidden & family.causal:
            verb = "lies on the causal path" if len(mediators) == 1 else "lie on causal paths, such as"
            sentences.append(
                f"{in_brief(mediators)} {verb} {shown(self._causal_path(min(mediators)))}, "
                "so adjusting blocks part of the effect."
            )
        if below := forbidden - family.causal:
            verb = "descends" if len(below) == 1 else "descend"
            if self.criterion == "backdoor":
                sources = graph.ancestors(below).intersection(family.x)
                reason = "which the back-door criterion forbids"
            else:
                sources = graph.ancestors(below, avoiding=set(family.x)) & family.causal
                reason = "on the causal path, so adjusting biases the estimate"
            sentences.append(f"{in_brief(below)} {verb} from {in_brief(sources)}, {reason}.")
        return sentences

    def _causal_path(self, mediator: str) -> Path:
        graph, family = self.graph, self.family
        treatments = set(family.x)
        above = graph.ancestors((mediator,), avoiding=treatments)
        start = next(name for name in family.x if not above.isdisjoint(graph.children[name]))
        end = min(graph.descendants((mediator,), avoiding=treatments).intersection(family.y))
        into, onward = (
            directed_path(graph, start, mediator, treatments),
            directed_path(graph, mediator, end, treatments),
        )
        assert into and onward
        return Path(into.nodes + onward.nodes[1:], into.arrows + onward.arrows)

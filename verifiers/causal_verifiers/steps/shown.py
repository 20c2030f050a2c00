"""What a reply's true claims have shown, sorted by kind."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from causal_verifiers.axioms.paths import blocker
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.graph.path import Path
from causal_verifiers.language.claims.claim import Membership, Reading
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.composite import AllOf, AnyOf, Exists, Includes, IsAnswer, Not
from causal_verifiers.queries.paths import FindPath, IsPath, PathBlocked, Paths, RoleOnPath
from causal_verifiers.queries.roles import Colliders, HasRole
from causal_verifiers.queries.structure import Causes, Relatives


class Shown:
    def __init__(self, graph: CausalGraph, facts: Iterable[Reading]) -> None:
        self._graph = graph
        self.facts = list(facts)
        self.affirmed: list[Query] = []
        self.denied: list[Query] = []
        self.conditioned: set[str] = set()
        for fact in self.facts:
            if isinstance(fact, Membership):
                self.conditioned.update([fact.variable] if fact.inside else [])
            elif isinstance(fact, Query):
                self._add(fact, True)
        self.causes = {(q.x, q.y) for q in self.affirmed if isinstance(q, Causes)}
        cited = Counter((q.x, q.y) for q in self.affirmed if isinstance(q, Causes))
        recitals = min((cited[edge] for edge in graph.edges), default=0)
        # The edges that it singled out: reciting every premise, however often, singles out none.
        self.edges = {edge for edge in graph.edges if cited[edge] > recitals}
        self.is_selective = bool(self.edges) or not recitals
        self.paths = {q.path for q in self.affirmed if isinstance(q, IsPath)}
        self.paths |= {q.path for q in self.affirmed + self.denied if isinstance(q, PathBlocked)}
        self.paths |= {path.reversed() for path in self.paths}
        self.listed = {
            (q.query.of, q.query.relation)
            for q in self.affirmed
            if isinstance(q, IsAnswer) and isinstance(q.query, Relatives)
        }
        self._statuses = {
            (path, frozenset(q.given))
            for q in self.affirmed + self.denied
            if isinstance(q, PathBlocked)
            or (isinstance(q, IsPath) and q.which.startswith(("open", "blocked")))
            for path in (q.path, q.path.reversed())
        }
        self.with_role = {q.variable for q in self.affirmed + self.denied if isinstance(q, RoleOnPath)}
        self.with_role |= {q.variable for q in self.affirmed if isinstance(q, HasRole)}
        for query in self.affirmed:
            if isinstance(query, Includes) and isinstance(query.query, Colliders):
                self.with_role.update(query.members)

    def _add(self, query: Query, holds: bool) -> None:
        if isinstance(query, Not):
            self._add(query.query, not holds)
        elif isinstance(query, AllOf if holds else AnyOf) and isinstance(query, AllOf | AnyOf):
            for part in query.queries:
                self._add(part, holds)
        elif isinstance(query, AllOf | AnyOf) and len(query.queries) == 1:
            self._add(query.queries[0], holds)
        else:
            (self.affirmed if holds else self.denied).append(query)

    def singles_out(self, x: str, y: str) -> bool:
        """Whether it said that x causes y, other than in a recital of the premises."""
        return (x, y) in (self.edges if y in self._graph.children[x] else self.causes)

    def has_status(self, path: Path, given: Names) -> bool:
        """Whether it called the path open or blocked, or wrote it and named the variable that decides."""
        if (path, frozenset(given)) in self._statuses:
            return True
        inner = [name for index, name in enumerate(path.nodes[1:-1], 1) if not path.is_collider(index)]
        if any((path, frozenset([name])) in self._statuses for name in inner if name in given):
            return True
        if len(path.arrows) == 1:
            return bool({path.nodes, path.nodes[::-1]} & self.edges)
        index = blocker(path, given, self._graph.ancestors(given))
        if index and path.is_collider(index) and (path, frozenset()) in self._statuses:
            return True
        colliders = [path.nodes[i] for i in range(1, len(path.arrows)) if path.is_collider(i)]
        deciding = [path.nodes[index]] if index else colliders or path.nodes[1:-1]
        return path in self.paths and all(name in self.with_role | self.conditioned for name in deciding)

    def lists_paths(self, x: Names, y: Names, *kinds: str) -> bool:
        """Whether it listed every path of one of these kinds, or said that there is none."""
        listings = [q.query for q in self.affirmed if isinstance(q, IsAnswer)]
        listings += [q.query for q in self.denied if isinstance(q, Exists)]
        return any(
            isinstance(q, Paths | FindPath) and q.which in kinds and {q.x, q.y} == {*x, *y} for q in listings
        )

"""What "it", "this path" and an unstated conditioning set may stand for, and so a clause's readings."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from causal_verifiers.axioms.paths import few_paths, is_kind
from causal_verifiers.errors import Refusal, Unreadable
from causal_verifiers.graph.path import Path
from causal_verifiers.language.claims.claim import InGraph, Likeness, Membership, Reading
from causal_verifiers.language.claims.effort import Cost, Effort
from causal_verifiers.language.claims.grammar import Meaning
from causal_verifiers.language.claims.topic import MAX_PATHS, Topic
from causal_verifiers.language.claims.wording import Words
from causal_verifiers.language.question.choices import Choices, Standing
from causal_verifiers.language.question.setting import Setting, effect_of
from causal_verifiers.language.question.statements import Ask, Detail
from causal_verifiers.language.question.values.phrases import Phrases
from causal_verifiers.premises import Assignment
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.paths import RoleOnPath
from causal_verifiers.queries.roles import HasRole

Option = TypeVar("Option")

MAX_READINGS = 48
_ADJUSTING = frozenset(["adjustment", "adjusting", "adjust", "controlling", "control"])
_ROLES = frozenset(["collider", "colliders", "mediator", "mediators", "confounder", "common"])


@dataclass
class Memory:
    """What the reply has said so far."""

    effort: Effort
    between: dict[tuple[str, str], list[Path] | None] = field(default_factory=dict)  # see `paths_between`
    paths: list[Path] = field(default_factory=list)  # written out, the latest last
    latest_paths: list[Path] = field(default_factory=list)  # of the last sentence that had any
    labelled: dict[str, Path] = field(default_factory=dict)  # "path 2"
    path_is_fresh: bool = False  # recent enough to be called "it"
    given: Names | None = None  # the last set that it spoke of conditioning on
    letters: dict[str, str] = field(default_factory=dict)
    cut: Names = ()  # variables whose arrows it may have cut
    case: Assignment = field(default_factory=dict)  # the last values that it tried in the equations


class Elsewhere(NamedTuple):
    """A claim about a graph with arrows cut or, if `second` is given, about one of two graphs."""

    ask: Ask
    cut_into: Names = ()
    cut_out_of: Names = ()
    second: bool | None = None


class _Combinations(Choices):
    """Takes the options in `script`, and then the first, noting how many there were at each point."""

    def __init__(self, script: tuple[int, ...]) -> None:
        super().__init__()
        self._script = script
        self.widths: list[int] = []

    def pick(self, options: Sequence[Option], reason: str, standing: Standing = "rival") -> Option:
        if not options:
            raise Unreadable(reason)
        point = len(self.widths)
        self.widths.append(len(options))
        return options[self._script[point] if point < len(self._script) else 0]


class Scene(Setting):
    """One reading of one clause. A detail that the clause leaves out is taken from around it."""

    def __init__(
        self, topic: Topic, memory: Memory, clause: Words, referents: Names, runs_on: bool, choices: Choices
    ) -> None:
        super().__init__((), effect_of(topic.x, topic.y) if topic.x and topic.y else (), Phrases(choices))
        self.graph = topic.problem.graph
        self.topic, self.memory, self.clause = topic, memory, clause
        self.referents = referents  # what "it" may be
        self.runs_on = runs_on  # the sentence goes on, and may add to a list
        self.intervened = memory.cut[:1]  # goes without saying among what is given
        self.unconditioned = False
        self.states_condition = False
        self.takes_a_set = False  # from the words around it

    def one_of(self, options: Sequence[Option]) -> Option:
        return self.choices.pick(list(dict.fromkeys(options)), "It refers to nothing.")

    def paths_between(self, x: str, y: str) -> list[Path] | None:
        """Every path, or None if there are too many."""
        known = self.memory.between
        if (x, y) not in known and self.memory.effort.spend(Cost.FEW_PATHS + len(self.graph.edges)):
            known[x, y] = few_paths(self.graph, (x,), (y,), MAX_PATHS)
        return known.get((x, y))

    def take(self, aspect: str, default: Any = None) -> Any:
        value = super().take(aspect, default)
        if aspect == "criterion" and not self.has(aspect):
            general = ["adjustment"] if _ADJUSTING.intersection(self.clause.words) else []
            return self.one_of([self.topic.criterion, *general] if self.topic.criterion else general)
        return value

    def given(self) -> Names:
        return self.on_top(super().given()) if self.has("given") else self.unstated()

    def means(self) -> Names:
        return self.on_top(self.take("by")) if self.has("by") and not self.has("given") else super().means()

    def on_top(self, stated: Names) -> Names:
        """A stated set may come on top of the question's: "conditioning on C blocks it"."""
        self.states_condition = True
        if not stated or "{" in self.clause.words or {"alone", "only"}.intersection(self.clause.words):
            return stated
        return self.one_of([stated, _union(self.topic.given, stated)])

    def sets_in_hand(self) -> list[Names]:
        self.takes_a_set = True
        asked, recent = self.topic.given, self.memory.given
        spoken = [] if recent is None else [recent, _union(asked, recent)]
        return [asked, *spoken, *(part.given for part in self.topic.parts)]

    def unstated(self) -> Names:
        if {"marginally", "unconditionally"}.intersection(self.clause.words):
            return self.on_top(())
        options = self.sets_in_hand()
        if self.topic.criterion == "front_door":
            options.append(self.topic.x)
        if self.intervened:
            options.append(self.intervened)
        if () in options:
            return self.one_of(options)
        given = self.one_of([*options, ()])
        self.unconditioned = not given
        return given


def _union(first: Names, second: Names) -> Names:
    return tuple(dict.fromkeys(first + second))


def readings(
    meanings: Sequence[Meaning], scene_for: Callable[[Choices], Scene], effort: Effort
) -> list[tuple[Reading, Scene]]:
    """Each way to fill in what the clause leaves open; none if there are too many."""
    found: list[tuple[Reading, Scene]] = []
    scripts: list[tuple[int, ...]] = [()]
    for script in scripts:
        choices = _Combinations(script)
        scene = scene_for(choices)
        with suppress(Refusal):  # a reading may make no sense, as when "it" is taken for the wrong thing
            found.append((_reading(scene.one_of(meanings)(scene), scene), scene))
        for point in range(len(script), len(choices.widths)):
            taken = script + (0,) * (point - len(script))
            scripts += [(*taken, option) for option in range(1, choices.widths[point])]
        if len(scripts) > MAX_READINGS or not effort.spend(Cost.READING):
            return []
    return found


def _reading(meaning: Ask | Membership | Likeness | Elsewhere, scene: Scene) -> Reading:
    compares = isinstance(meaning, Likeness) or (
        isinstance(meaning, Elsewhere) and meaning.second is not None
    )
    if compares != (scene.topic.second_graph is not None):
        raise Unreadable("It is not clear which graph is meant.")
    if isinstance(meaning, Elsewhere):
        scene.intervened = meaning.cut_into
        return InGraph(_query(meaning.ask, scene), meaning.cut_into, meaning.cut_out_of, bool(meaning.second))
    return _query(meaning, scene) if isinstance(meaning, Ask) else meaning


def _query(meaning: Ask, scene: Scene) -> Query:
    scene.add(meaning.details)
    # "B is not a collider" may be said of the graph or of the path in hand.
    if _ROLES.intersection(scene.clause.words) and not scene.has("path") and not scene.has("x"):
        named = set(scene.clause.variables() or scene.referents)
        in_hand = [*scene.memory.latest_paths, *(scene.topic.paths or ())]
        if path := scene.one_of([None, *[p for p in in_hand if named.intersection(p.nodes)][:4]]):
            scene.add([Detail("path", path)])
    query = meaning.build(scene)
    scene.check_all_taken()
    return _broadly(query, scene)


def _broadly(query: Query, scene: Scene) -> Query:
    """Many call any variable that blocks a back-door path a confounder, not only the common cause."""
    if not isinstance(query, HasRole) or query.role != "confounder" or "common" in scene.clause.words:
        return query
    graph, name = scene.graph, query.variable
    if not scene.memory.effort.spend(len(graph.edges) // 5) or name in graph.descendants((query.x,)):
        return query
    back_doors = (path for path in scene.paths_between(query.x, query.y) or () if path.arrows[0] != "->")
    through = (path for path in back_doors if name in path.nodes and is_kind(path, "open", (), ()))
    return scene.one_of([query, *(RoleOnPath(name, "chain", path) for path in islice(through, 1))])

"""Assertions about a path: what lies on it, and whether it is blocked."""

from __future__ import annotations

from itertools import pairwise
from typing import Literal, cast, get_args

from causal_verifiers.axioms.paths import is_kind
from causal_verifiers.errors import Unreadable
from causal_verifiers.graph.path import Path
from causal_verifiers.language.claims.constructions.frames import in_scene
from causal_verifiers.language.claims.grammar import grammar
from causal_verifiers.language.claims.scene import Scene
from causal_verifiers.language.claims.wording import ARROWS
from causal_verifiers.language.question.constructions.details import Details, fixed
from causal_verifiers.language.question.constructions.names import one_word
from causal_verifiers.language.question.constructions.questions import Property, all_of
from causal_verifiers.language.question.sentence import NUMBER
from causal_verifiers.language.question.setting import Setting
from causal_verifiers.language.question.statements import Ask
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.composite import AnyOf, Exists, Not
from causal_verifiers.queries.paths import IsPath, PathBlocked, Paths, RoleOnPath

Shape = Literal["collider", "chain", "fork"]

_PATH_WORDS = frozenset(["path", "trail", "route", "chain", "fork", "collider", "it"])


@grammar.scanned("path_in_hand", *one_word(_PATH_WORDS.__contains__))
def path_in_hand(scene: Scene, start: int, end: int) -> Path:
    """ "It", "this path" or "the back-door path". "The collider" is the two edges that meet there."""
    noun, before = scene.clause.words[start], scene.clause.words[max(start - 1, 0)]
    memory, every = scene.memory, scene.topic.paths or []
    if before in ("back-door", "causal", "directed"):
        kind: Literal["backdoor", "directed"] = "backdoor" if before == "back-door" else "directed"
        pools = (memory.latest_paths, memory.paths[-4:], every)
        fitting = ([p for p in pool if is_kind(p, kind, (), ())] for pool in pools)
        # What was written last may be only a piece of it, and some call any non-causal path a back door.
        asked = [p for p in every if is_kind(p, kind, (), ())]
        loosely = [p for p in every if kind == "backdoor" and not is_kind(p, "directed", (), ())]
        written = next(filter(None, fitting), [])
        return scene.one_of(written if any(p in every for p in written) else written + (asked or loosely))
    if noun == "it":
        return scene.one_of(memory.latest_paths if memory.path_is_fresh else [])
    asked = [scene.topic.path] if scene.topic.path else every if len(every) == 1 else []
    path = scene.one_of(memory.latest_paths + (asked if before == "the" or not memory.latest_paths else []))
    if noun != "collider":
        return path
    index = scene.one_of(_colliders(path))
    return Path(path.nodes[index - 1 : index + 2], path.arrows[index - 1 : index + 1])


@grammar.scanned("labelled_path", *one_word(NUMBER.__eq__))
def labelled_path(scene: Scene, start: int, end: int) -> Path:
    path = scene.memory.labelled.get(scene.clause.tokens[start])
    return scene.one_of([path] if path else [])


@grammar.rule("the_path", "the [back-door] path through/via {through:scene_at_variable}")
def path_through(through: tuple[Scene, str]) -> Path:
    scene, name = through
    return scene.one_of([path for path in scene.topic.paths or () if name in path.nodes[1:-1]])


def _colliders(path: Path) -> list[int]:
    return [index for index in range(1, len(path.arrows)) if path.is_collider(index)]


grammar.same(
    "the_path",
    "the/this/that [only/one/sole/lone/single/whole/entire] [back-door/causal/directed] {path_in_hand}",
    cost=2,
)
grammar.same(
    "the_path",
    "[the/this] [only/first/second/third/other/remaining] [back-door/non-causal] (path/chain/fork"
    " [<numeral>] [: | ,]) {path}",
)
grammar.same("the_path", "the [back-door] path '(' {path} ')'")
grammar.same("the_path", "path {labelled_path}", "path (<count> | <numeral>) , {path} ,")
grammar.scanned("the_path", *one_word("it".__eq__))(path_in_hand)

# Blocked or open.

grammar.table(
    "blocks",
    {
        True: "block/blocks/close/closes/shuts | cuts [off] | closes off | takes care of | deals with",
        False: "open/opens/unblock/unblocks/activate/activates [up]",
    },
)
grammar.table("blocked", {True: "shut/d-separated/cut", False: "activated/d-connected"})
grammar.table(
    "passes_on", {True: "carries/transmits no | does not carry/transmit [any]", False: "carries/transmits"}
)
grammar.table(
    "flow",
    {
        True: "no association/information (flows/passes | can flow/pass)",
        False: "association/information (flows/passes | can flow/pass)",
    },
)
grammar.phrase("leaves", "leave/leaves/keep/keeps")
grammar.table("does_or_not", {True: "<do>", False: "<do> not | can not | fail/fails to | <do> nothing to"})


def _status(path: Path, given: Names, blocked: bool) -> Query:
    query = PathBlocked(path, given)
    return query if blocked else Not(query)


def _is_collider_of(path: Path, names: Names) -> bool:
    return any(path.nodes[index] in names for index in _colliders(path))


@grammar.rule(
    "claim",
    "{names:variables} [{does:does_or_not}] {blocked:blocks} {path:the_path}",
    "{path:the_path} (<be> | gets/remains/stays) {blocked} by [<adjusting_for>] {names:variables}",
    cost=-3,
)
def blocked_by(names: Names, path: Path, blocked: bool, does: bool = True) -> Ask:
    """A variable blocks a path by being conditioned on or, if it is a collider, by not being."""

    def build(scene: Scene) -> Query:
        if scene.has("given") or (blocked and _is_collider_of(path, names) and scene.one_of([True, False])):
            return _status(path, scene.given(), blocked == does)
        return _status(path, scene.on_top(names), blocked == does)

    return in_scene(build)


@grammar.rule(
    "claim",
    "{path:the_path} (<be> | gets/remains/stays) {blocked} (at | because of | due to) <mention>",
    cost=1,
)
@grammar.rule(
    "claim",
    "{path:the_path} {blocked:passes_on} association/dependence/information",
    "{blocked:flow} along/through/via {path:the_path}",
    "conditioning/adjusting {blocked:blocks} {path:the_path}",
    "{path:the_path} (<be> | gets) {blocked} by (conditioning | the adjustment/conditioning)",
)
@grammar.rule(
    "claim",
    "{path:the_path} (: | - | , | '->') [it is] {blocked}",
    "{path:the_path} '(' {blocked} ')'",
    "this/that/it <leaves> {path:the_path} {blocked}",
    "this/that {blocked:blocks} {path:the_path}",
    "{path:the_path} , (<be> | remains/stays) {blocked}",
)
def has_status(path: Path, blocked: bool) -> Ask:
    return in_scene(lambda scene: _status(path, scene.means(), blocked))


@grammar.rule("bare_verb", "<leaves> {path:the_path} {blocked}", "{blocked:blocks} {path:the_path}", cost=-1)
def makes_status(path: Path, blocked: bool) -> Property:
    return Property(lambda names, setting: _status(path, cast(Scene, setting).on_top(names), blocked))


@grammar.rule(
    "claim", "(all [the] | every/each) [such] path/paths [{details}] (<be> | remain/remains) blocked/closed"
)
def all_blocked(details: Details | None = None) -> Ask:
    def build(scene: Scene) -> Query:
        backdoor = not scene.topic.is_separation and scene.one_of([False, True])
        return Not(Exists(Paths(*scene.pair(), "open_backdoor" if backdoor else "open", scene.means())))

    return in_scene(build, details)


@grammar.rule(
    "claim",
    "(all [[of] the] | every/each/both) back-door path/paths [{details}] <be> blocked/closed",
    cost=-2,
)
@grammar.rule("claim", "the (back door | back-door) is closed/blocked/shut")
@grammar.rule("claim", "no back-door path/paths [{details}] (<be> | remain/remains) [left] open/unblocked")
@grammar.rule("claim", "{details:blocker} block/blocks/close/closes (both | all [of] the) back-door paths")
def back_doors_blocked(details: Details | None = None) -> Ask:
    return in_scene(lambda scene: Not(Exists(Paths(*scene.pair(), "open_backdoor", scene.means()))), details)


@grammar.rule(
    "claim",
    "both [paths] (are | remain/stay) {blocked}",
    "[both] {paths:listed} (are [both] | remain/stay) {blocked}",
)
def both_have_status(blocked: bool, paths: tuple[Path, ...] = ()) -> Ask:
    def build(scene: Scene) -> Query:
        meant = paths or tuple(scene.memory.paths[-2:])
        if len(meant) < 2 or not all(isinstance(path, Path) for path in meant):
            raise Unreadable("It is not about paths.")
        given = scene.means()
        return all_of([_status(path, given, blocked) for path in meant])

    return in_scene(build)


@grammar.rule("blocker", "[<adjusting_for>] {variables}")
def blocker(variables: Names) -> Details:
    return fixed("by", variables)


# What lies on a path.

grammar.table(
    "shape",
    {
        "collider": "collider/colliders/v-structure [node/structure]",
        "fork": "fork/forks [node/structure]",
        "chain": "[simple] chain/chains [node/nodes/structure]",
    },
)


def _path_for(name: str, scene: Scene) -> Path:
    if scene.has("path"):
        return cast(Path, scene.take("path"))
    written = [path for path in scene.memory.latest_paths if name in path.nodes[1:-1]]
    return scene.one_of(written or [path for path in scene.topic.paths or () if name in path.nodes[1:-1]])


def _on_a_path(shape: Shape, holds: bool) -> Property:
    def test(names: Names, setting: Setting) -> Query:
        roles = [RoleOnPath(name, shape, _path_for(name, cast(Scene, setting))) for name in names]
        return all_of([role if holds else Not(role) for role in roles])

    return Property(test)


grammar.phrase(
    "noun", "non-collider/non-colliders/noncollider/noncolliders", means=_on_a_path("collider", False)
)
grammar.phrase(
    "noun", "[middle [node] of a/the] fork [node] | forks", means=_on_a_path("fork", True), cost=-1
)
grammar.phrase(
    "noun", "middle [node] of a/the chain | chain [node/nodes]", means=_on_a_path("chain", True), cost=-1
)


@grammar.rule("detail", "on/in/along {the_path}", cost=-1)
def on_this_path(the_path: Path) -> Details:
    return fixed("path", the_path)


@grammar.rule(
    "claim",
    "{path:the_path} (<be> | gets/remains/stays) blocked/closed at (the {shape} {at:mention}"
    " | {at:mention} , a {shape:shape_or_not} [that is [not] conditioned on])",
    cost=-3,
)
def blocked_at(path: Path, at: str, shape: Shape | None) -> Ask:
    """With no shape, at a non-collider."""
    role = RoleOnPath(at, shape, path) if shape else Not(RoleOnPath(at, "collider", path))

    def build(scene: Scene) -> Query:
        is_tried = shape != "collider" and not scene.topic.fixes_the_set and not scene.has("given")
        return all_of([role, PathBlocked(path, (at,) if is_tried else scene.means())])

    return in_scene(build)


grammar.same("shape_or_not", "{shape}")
grammar.phrase("shape_or_not", "non-collider/noncollider", means=None)
grammar.table("lies_on", {True: "lies/sits/is on", False: "(does not lie/sit | is not) on"})
grammar.table(
    "goes_through",
    {
        True: "passes/runs/goes through | contains/includes",
        False: "does not (pass/run/go through | contain/include) | avoids/bypasses/skips",
    },
)


@grammar.rule(
    "claim",
    "{name:mention} {holds:lies_on} {path:the_path}",
    "{path:the_path} {holds:goes_through} {name:mention}",
    cost=2,
)
def on_the_path(name: str, holds: bool, path: Path) -> Ask:
    def build(scene: Scene) -> Query:
        words = scene.clause.words
        is_vague = ("the", "path") in pairwise(words) and set(ARROWS).isdisjoint(words)
        meant = scene.one_of([path, *(scene.topic.paths or ())]) if is_vague else path
        if name in (meant.nodes[0], meant.nodes[-1]):
            raise Unreadable("An end may or may not count as on the path.")
        inside = AnyOf(tuple(RoleOnPath(name, shape, meant) for shape in get_args(Shape)))
        return inside if holds else Not(inside)

    return in_scene(build)


@grammar.rule("claim", "{names:mentions} <do> not intercept {path:the_path}")
def misses_the_path(names: Names, path: Path) -> Ask:
    return in_scene(lambda scene: all_of([on_the_path(name, False, path).build(scene) for name in names]))


@grammar.rule(
    "claim",
    "{path} (is/forms) a {shape} [at/with {at:mention}]",
    "{path:the_path} has/contains a/an [unconditioned] {shape} [at {at:mention}]",
    cost=-3,
)
def has_shape(path: Path, shape: Shape, at: str = "") -> Ask:
    def build(scene: Scene) -> Query:
        inner = [at] if at else path.nodes[1:-1]
        if not inner:
            raise Unreadable("One edge has no shape.")
        return AnyOf(tuple(RoleOnPath(name, shape, path) for name in inner))

    return in_scene(build)


@grammar.rule(
    "claim",
    "there <be> no collider/colliders on/in/along {path:the_path}",
    "{path:the_path} (has/contains no | does not have/contain a/any) collider/colliders",
    cost=-3,
)
@grammar.rule("claim", "there <be> no collider/colliders", cost=-3)
def has_no_collider(path: Path | None = None) -> Ask:
    return in_scene(lambda scene: _without_collider(path or scene.one_of(_in_hand(scene))))


def _in_hand(scene: Scene) -> list[Path]:
    return scene.memory.latest_paths or scene.topic.paths or []


def _without_collider(path: Path) -> Query:
    roles: list[Query] = [Not(RoleOnPath(name, "collider", path)) for name in path.nodes[1:-1]]
    return all_of(roles or [IsPath(path, path.nodes[0], path.nodes[-1])])


@grammar.rule("the_path", "the {shape} at {at:scene_at_variable}")
def shape_at(shape: Shape, at: tuple[Scene, str]) -> Path:
    """The two edges that meet there."""
    scene, name = at
    path = _path_for(name, scene)
    index = path.nodes.index(name)
    return Path(path.nodes[index - 1 : index + 2], path.arrows[index - 1 : index + 1])

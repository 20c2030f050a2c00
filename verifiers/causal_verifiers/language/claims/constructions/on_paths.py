"""Assertions about what lies on a path."""

from __future__ import annotations

from itertools import pairwise
from typing import Literal, cast, get_args

from causal_verifiers.errors import Unreadable
from causal_verifiers.graph.path import Path
from causal_verifiers.language.claims.constructions.frames import in_scene
from causal_verifiers.language.claims.grammar import grammar
from causal_verifiers.language.claims.scene import Scene
from causal_verifiers.language.claims.wording import ARROWS
from causal_verifiers.language.question.constructions.details import Details, fixed
from causal_verifiers.language.question.constructions.questions import Property, all_of
from causal_verifiers.language.question.setting import Setting
from causal_verifiers.language.question.statements import Ask
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.composite import AnyOf, Not
from causal_verifiers.queries.paths import IsPath, PathBlocked, RoleOnPath

Shape = Literal["collider", "chain", "fork"]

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
    "noun",
    "[ordinary/plain] non-collider/non-colliders/noncollider/noncolliders",
    means=_on_a_path("collider", False),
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


@grammar.rule("claim", "<adjusting_for> {at:mention} opens that/this collider", cost=-3)
def opens_the_collider(at: str) -> Ask:
    """It is that collider, or lies below it."""

    def build(scene: Scene) -> Query:
        path, above = scene.one_of(_in_hand(scene)), scene.graph.ancestors((at,))
        return RoleOnPath(
            scene.one_of([name for name in path.nodes[1:-1] if name in above]), "collider", path
        )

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

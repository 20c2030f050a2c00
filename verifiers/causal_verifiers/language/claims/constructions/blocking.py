"""The ways of naming a path, and assertions that it is blocked or open."""

from __future__ import annotations

from typing import Literal, cast

from causal_verifiers.axioms.paths import is_kind
from causal_verifiers.errors import Unreadable
from causal_verifiers.graph.path import Path
from causal_verifiers.language.claims.constructions.frames import in_scene
from causal_verifiers.language.claims.grammar import grammar
from causal_verifiers.language.claims.scene import Scene
from causal_verifiers.language.question.constructions.details import Details, fixed
from causal_verifiers.language.question.constructions.names import one_word
from causal_verifiers.language.question.constructions.questions import Property, all_of
from causal_verifiers.language.question.sentence import NUMBER
from causal_verifiers.language.question.statements import Ask
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.composite import Exists, Not
from causal_verifiers.queries.paths import PathBlocked, Paths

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
grammar.same("the_path", "the [back-door/non-causal] path {path} from <mention> to <mentions>")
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
    "{path:the_path} (<be> | gets/remains/stays | can be) {blocked} by [<adjusting_for>] {names:variables}",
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


@grammar.rule("claim", "{path:the_path} is in the way", "nothing can block {path:the_path}")
@grammar.rule("claim", "{path:the_path} ties <mention> to <mention>")
def is_open_by_itself(path: Path) -> Ask:
    return in_scene(lambda scene: _status(path, (), False))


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

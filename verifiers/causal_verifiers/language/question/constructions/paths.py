"""Questions about paths: which there are, and what blocks them."""

from typing import Any

from causal_verifiers.graph.path import Path
from causal_verifiers.language.question.constructions.details import directed_pair
from causal_verifiers.language.question.constructions.questions import (
    Property,
)
from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.setting import Setting
from causal_verifiers.queries.avoiding import CausesAvoiding
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.paths import FindBlockingSet, FindPath, IsPath, PathBlocked, Paths

grammar.table(
    "path_noun",
    {
        "any": "path/paths/trail/trails",
        "directed": "(directed/causal | directed causal) path/paths/pathway/pathways/chain/route/routes",
        "backdoor": "(back-door | back door) path/paths",
        "open": "open/active/unblocked/d-connecting path/paths/trail/trails",
        "blocked": "blocked/closed/inactive path/paths",
        "open_backdoor": "open/active/unblocked (back-door | back door) path/paths",
    },
)


@grammar.rule("noun", "{which:path_noun} [leading/running/going | that run/runs/lead/leads/go/goes]")
def paths(which: Any) -> Property:
    def given(setting: Setting) -> Names:
        return setting.given() if which.startswith(("open", "blocked")) else ()

    def test(path: Path, setting: Setting) -> Query:
        x, y = setting.pair() if setting.has("x") else (path.nodes[0], path.nodes[-1])
        return IsPath(path, x, y, which, given(setting))

    def search(setting: Setting, every: bool) -> Query:
        kind = which
        if which == "any" and not every and setting.choices.suspect('"a path" may mean a directed path'):
            kind = "directed"
        ends = directed_pair(setting) if which == "directed" else setting.pair()
        if which == "directed" and not every and setting.has("avoiding"):
            return CausesAvoiding(*ends, setting.take("avoiding"))
        if every:
            return Paths(*ends, kind, given(setting))
        return FindPath(*ends, kind, given(setting), setting.want("any", "shortest", "longest"))

    return Property(test, search, of_paths=True)


grammar.table(
    "blocked", {True: "blocked/closed/inactive", False: "open/active/unblocked/opened/d-connecting"}
)


@grammar.rule("bare_adjective", "{blocked}")
def is_blocked(blocked: bool) -> Property:
    property = Property(lambda path, setting: PathBlocked(path, setting.means()), of_paths=True)
    return property if blocked else property.negated()


@grammar.rule("bare_verb", "block/blocks/close/closes {the_path}")
def blocks(the_path: Path) -> Property:
    return Property(
        lambda subject, setting: PathBlocked(the_path, subject),
        lambda setting, every: FindBlockingSet(the_path, setting.wanted_sets(every)),
    )


@grammar.rule("bare_verb", "open/opens/unblock/unblocks {the_path}")
def opens(the_path: Path) -> Property:
    return blocks(the_path).negated()

"""Re-checks the certificates of the graph queries. It imports nothing from the product.

`check(graph.to_json(), certificate)` raises AssertionError unless the certificate proves its claim.
"""

from collections import defaultdict
from itertools import pairwise


def check(graph, certificate):
    Checker(graph).check(certificate)


class Checker:
    def __init__(self, graph):
        self.graph = graph
        self.nodes, self.latent = set(graph["nodes"]), set(graph["latent"])
        self.steps = defaultdict(set)
        for a, b in graph["edges"]:
            self.steps[a].add(("->", b))
            self.steps[b].add(("<-", a))
        for a, b in graph["bidirected"]:
            self.steps[a].add(("<->", b))
            self.steps[b].add(("<->", a))

    def check(self, certificate):
        fields = dict(certificate)
        getattr(self, "check_" + fields.pop("kind"))(**fields)

    def next_to(self, name, *arrows):
        return {other for arrow, other in self.steps[name] if arrow in arrows}

    def closure(self, names, *arrows, avoiding=()):
        found, stack = set(names), list(names)
        while stack:
            new = {name for name in self.next_to(stack.pop(), *arrows) - found if name not in avoiding}
            found |= new
            stack += new
        return found

    def is_path(self, nodes, arrows):
        distinct = len(set(nodes[1:])) == len(set(nodes[:-1])) == len(arrows) > 0
        return distinct and all(
            (arrow, b) in self.steps[a] for (a, b), arrow in zip(pairwise(nodes), arrows, strict=True)
        )

    @staticmethod
    def inner(nodes, arrows):
        """Each inner variable, and whether it is a collider."""
        turns = zip(nodes[1:-1], pairwise(arrows), strict=True)
        return {name: before.endswith(">") and after.startswith("<") for name, (before, after) in turns}

    def fits(self, nodes, arrows, which, given=()):
        above, given = self.closure(given, "<-"), set(given)
        inner = self.inner(nodes, arrows).items()
        is_open = all(name in above if collider else name not in given for name, collider in inner)
        backdoor = arrows[0].startswith("<")
        kinds = {"any": True, "directed": set(arrows) == {"->"}, "backdoor": backdoor, "open": is_open}
        return {**kinds, "blocked": not is_open, "open_backdoor": is_open and backdoor}[which]

    def check_path(self, nodes, arrows, which="any", given=()):
        assert self.is_path(nodes, arrows)
        assert self.fits(nodes, arrows, which, given)

    def check_not_path(self, nodes, arrows, which, given, x, y):
        ends = (nodes[0], nodes[-1]) == (x, y)
        assert not (ends and self.is_path(nodes, arrows) and self.fits(nodes, arrows, which, given))

    def check_paths(self, x, y, which, given, paths):
        for path in paths:
            assert (path["nodes"][0], path["nodes"][-1]) == (x, y)
            self.check_path(**path, which=which, given=given)

    def check_path_counts(self, x, y, counts):
        assert set(counts) == self.closure([x], "->") & self.closure([y], "<-")
        for name, count in counts.items():
            assert count == (name == x) + sum(counts.get(parent, 0) for parent in self.next_to(name, "<-"))

    def check_no_edge(self, x, y, arrows):
        assert y not in self.next_to(x, *arrows)

    def check_unreachable(self, x, y, which, reached, avoiding=()):
        arrows = ("->",) if which in ("directed", "indirect") else ("->", "<-", "<->")
        first = self.next_to(x, *(("<-", "<->") if which == "backdoor" else arrows))
        allowed = {*reached, *avoiding}
        assert y not in allowed
        assert first - ({y} if which == "indirect" else set()) <= allowed
        assert all(self.next_to(name, *arrows) <= allowed for name in set(reached) - {x})

    def check_needed(self, variable, without, **valid):
        self.check(valid["with"])
        check(self.graph | {"latent": [*self.latent, variable]}, without)

    def check_separated(self, x, y, given, backdoor_only, entered_by_head, entered_by_tail):
        x, given, above = set(x), set(given), self.closure(given, "<-")
        heads, tails = set(entered_by_head), set(entered_by_tail)
        assert x <= tails
        assert not (heads | tails) & set(y)
        for names, by_head in ((heads, True), (tails, False)):
            for name in names:
                for arrow, other in self.steps[name]:
                    passes = name in above if by_head and arrow != "->" else name not in given
                    if passes and other not in x and not (backdoor_only and name in x and arrow == "->"):
                        assert other in (tails if arrow == "<-" else heads)

    def check_inseparable(self, x, y, nodes, arrows, forbidden=frozenset()):
        self.check_path(nodes, arrows)
        assert nodes[0] in x
        assert nodes[-1] in y
        above = self.closure(x + y, "<-")
        for name, collider in self.inner(nodes, arrows).items():
            assert name in (above if collider else self.latent | forbidden)

    def criterion(self, x, y, criterion):
        """The forbidden variables, and the graph in which a valid set separates."""
        below = self.closure(x, "->") - set(x)
        if criterion == "backdoor":
            forbidden, cut = below, self.nodes
        else:
            cut = below & self.closure(y, "<-", avoiding=x)
            forbidden = self.closure(cut, "->", avoiding=x)
        edges = [(a, b) for a, b in self.graph["edges"] if not (a in x and b in cut)]
        return forbidden, Checker({**self.graph, "edges": edges})

    def check_valid_adjustment(self, x, y, criterion, adjust, separation):
        forbidden, cut = self.criterion(x, y, criterion)
        assert not set(adjust) & (forbidden | self.latent)
        asked = {"kind": "separated", "x": x, "y": y, "given": adjust, "backdoor_only": False}
        cut.check({**separation, **asked})

    def check_invalid_adjustment(
        self, x, y, criterion, adjust, unobserved, forbidden, open_path, instead=None
    ):
        assert unobserved or forbidden or open_path
        assert set(unobserved) == self.latent & set(adjust)
        assert set(forbidden) == self.criterion(x, y, criterion)[0] & set(adjust)
        if open_path:
            nodes = open_path["nodes"]
            self.check_path(
                **open_path, which="open_backdoor" if criterion == "backdoor" else "open", given=adjust
            )
            assert not self.fits(**open_path, which="directed")
            assert [name for name in nodes if name in x] == nodes[:1]
            assert nodes[-1] in y
        if instead:
            self.check(instead)

    def check_no_adjustment(self, x, y, criterion, obstacle):
        forbidden, cut = self.criterion(x, y, criterion)
        cut.check_inseparable(x, y, obstacle["nodes"], obstacle["arrows"], forbidden)

    def check_not_minimal(self, adjust, subset):
        assert set(subset["adjust"]) < set(adjust)
        self.check(subset)

    def check_better_adjustment(self, first, second):
        for certificate in (first, second):
            check({**self.graph, "latent": []}, certificate)

    def check_sets(self, want, sets, first):
        assert first.get("adjust", first.get("given")) == sets[0]
        self.check(first)

    def check_relatives(self, of, relation, members):
        parents, children = self.next_to(of, "<-"), self.next_to(of, "->")
        district = self.closure(children | {of}, "<->")
        expected = {
            "parents": parents,
            "children": children,
            "ancestors": self.closure(parents, "<-"),
            "descendants": self.closure(children, "->"),
            "neighbours": self.next_to(of, "->", "<-", "<->"),
            "markov_blanket": {up for name in district for up in (name, *self.next_to(name, "<-"))} - {of},
        }
        assert set(members) == expected[relation]

    def check_triples(self, shape, paths):
        arrows = {"chain": ["->", "->"], "fork": ["<-", "->"], "v_structure": ["->", "<-"]}[shape]
        for path in paths:
            self.check_path(path["nodes"], arrows)
            self.check_no_edge(path["nodes"][0], path["nodes"][2], ("->", "<-"))

    def check_cycle(self, cycle):
        assert cycle[0] == cycle[-1]
        self.check_path(cycle, ["->"] * (len(cycle) - 1))

    def check_order(self, order):
        place = {name: index for index, name in enumerate(order)}
        assert all(place[a] < place[b] for a, b in self.graph["edges"])

    def check_colliders(self, members):
        assert set(members) == {name for name in self.nodes if len(self.next_to(name, "<-", "<->")) > 1}

    def check_role(self, variable, role, x, y, paths):
        ends = [(path["nodes"][0], path["nodes"][-1]) for path in paths]
        if role == "collider":
            assert ends == [(x, y)]
            self.check_path(**paths[0])
            assert self.inner(**paths[0])[variable]
            return
        outward, inward = [(variable, x), (variable, y)], [(x, variable), (y, variable)]
        shapes = {"confounder": outward, "common_parent": outward, "mediator": [inward[0], outward[1]]}
        assert ends == shapes.get(role, inward)
        for path in paths:
            self.check_path(**path, which="directed")
            assert not {x, y} <= set(path["nodes"])
            assert len(path["arrows"]) == 1 or role not in ("common_parent", "common_child")

    def check_bottleneck(self, variable, role, x, y, cut):
        assert len(cut) < 2
        reached = self.closure({x, y} - set(cut), "->", "<-", "<->", avoiding={variable, *cut})
        assert not reached & self.next_to(variable, "<-", "<->")

    def check_role_members(self, role, x, y, members):
        arrow = "<-" if role in ("confounder", "common_parent") else "->"
        if role == "collider":
            assert all(len(self.next_to(name, "<-", "<->")) > 1 for name in members)
        elif role in ("common_parent", "common_child"):
            assert set(members) == self.next_to(x, arrow) & self.next_to(y, arrow) - {x, y}
        else:
            from_y = self.closure([y], "<-" if role == "mediator" else arrow, avoiding={x})
            assert set(members) == self.closure([x], arrow, avoiding={y}) & from_y

    def check_role_on_path(self, variable, role, nodes, arrows):
        self.check_path(nodes, arrows)
        if role is None:
            assert variable not in nodes[1:-1]
        else:
            index = nodes.index(variable)
            heads = arrows[index - 1].endswith(">") + arrows[index].startswith("<")
            assert role == ("fork", "chain", "collider")[heads]

    def check_parts(self, parts):
        for part in parts:
            self.check(part)

    def check_choice(self, right, options):
        assert set(right) <= set(options)
        self.check_parts(part for part in options.values() if part["kind"] not in ("invalid", "undetermined"))

"""What each format is read as, and what is refused."""

import random

import pytest

from causal_verifiers.errors import Invalid, Refusal, Unreadable
from causal_verifiers.graph.formats import load_graph, read_graph
from causal_verifiers.graph.formats.detection import MAX_CHARACTERS


def summary(text):
    """Edges, then unjoined variables, then unobserved ones."""
    graph = read_graph(text).graph
    joined = {name for edge in graph.edges + graph.bidirected for name in edge}
    parts = sorted(f"{a}>{b}" for a, b in graph.edges) + sorted(f"{a}~{b}" for a, b in graph.bidirected)
    return "; ".join(parts + sorted(set(graph.nodes) - joined) + [f"({u})" for u in sorted(graph.latent)])


GML = 'graph [ directed 1 node [ id 0 label "a" ] node [ id 1 label "b" ] edge [ source 0 target 1 ] ]'
READ = [
    ("a -> b -> c\nd <- a\nb <-> d", "a>b; a>d; b>c; b~d"),
    ("a→b\nc ← b\na ↔ c\nc ==> d\nd --> e", "a>b; b>c; c>d; d>e; a~c"),
    ("# title\r\n\r\nheart  rate -> C# skill  # why\r\n// no\r\n", "heart rate>C# skill"),
    ("- a -> b.\n2. b -> IL-6;\n* **a** -> `c`", "a>b; a>c; b>IL-6"),
    ("a -> b, b -> c; d, e -> a\nc -> f, g", "a>b; b>c; c>f; c>g; d>a; e>a"),
    ('"a -> b, c" -> d\nalone\n"two words"', "a -> b, c>d; alone; two words"),
    ("u (unobserved) -> a\nv -> a\nlatent: v", "u>a; v>a; (u); (v)"),
    ("k -> K", "k>K"),
    ("cafe\u0301 -> a\ncafé -> b", "café>a; café>b"),
    ("```\na -> b\n```", "a>b"),
    ("a,b\nb,c\nd,", "a>b; b>c; d"),
    ("\ufeffFrom;To\r\na;b, c\r\n;\r\n", "a>b, c"),
    ("effect\tcause\na\tb", "b>a"),
    ('"","from","to"\n"1","a","b"\n"2","b","c"', "a>b; b>c"),
    ('sep=,\nMy graph,,\n,,\nCause,Effect,Notes\na,"b\nc",sure', "a>b c"),
    ("1,2\n2,3", "1>2; 2>3"),
    ("dag { a -> {b c} -> d  a <-> d }", "a>b; a>c; b>d; c>d; a~d"),
    ('dag{\nbb="0,0,1,1"\n"u 1" [latent,pos="1,-2"]\nx.1 <- "u 1" [pos="0,0"]\nz\n}', "u 1>x.1; z; (u 1)"),
    ("dag { a -> {b -> c} }", "a>b; a>c; b>c"),
    ("dag { rain -> wet wet -> slip }", "rain>wet; wet>slip"),
    ("g <- dagitty('dag { a -> b }')", "a>b"),
    (
        '/* x */ strict digraph "G" { rankdir=LR; a [label="Heart\\nrate"]; a:n -> b // c -> d\n}',
        "Heart rate>b",
    ),
    ("digraph { a -> b [dir=back]; b -> c [dir=both, style=dashed] }", "b>a; b~c"),
    ("digraph { subgraph s { edge [dir=both]; a -> b } b -> c }", "b>c; a~b"),
    ("digraph { a; { node [latent=true]; u; a } u -> a -> b }", "a>b; u>a; (u)"),
    ('digraph { u [observed="no", style=dashed]; v [type=latent]; u -> v }', "u>v; (u); (v)"),
    ('digraph { u [label="Unobserved Confounders"] }', "Unobserved Confounders; (Unobserved Confounders)"),
    ("digraph { a -> b [bidirected=true] }", "a~b"),
    ("graph TD; A[Tax]-->B(Fuel price); B-->C; D", "Fuel price>C; Tax>Fuel price; D"),
    ("flowchart LR\n a & b --> c & d\n c <--> d", "a>c; a>d; b>c; b>d; c~d"),
    ("graph LR\n a -- raises --> b -->|cuts| c -. slows .-> d ==> e -.-> f", "a>b; b>c; c>d; d>e; e>f"),
    (
        'graph TD\n a(("Age (years)")) --> b{{Two<br/>lines}} --> c[/Out/]',
        "Age (years)>Two lines; Two lines>Out",
    ),
    ("---\ntitle: T\n---\n%% note\ngraph TD\n subgraph S [Title]\n a --> b\n end\n style a fill:#f9f", "a>b"),
    ("graph TD\n u:::latent --> a\n v --> a\n class v hidden", "u>a; v>a; (u); (v)"),
    (GML, "a>b"),
    ('Creator "igraph"\nVersion 1\n' + GML.replace("label", "name"), "a>b"),
    ('graph[directed 1 node[id "u" observed "no"] node[id "x"] edge[source "u" target "x"]]', "u>x; (u)"),
]
REFUSED = [
    ("", "no variables"),
    ("a -> b\nb -- c", "no single causal direction"),
    ("a -> b\nU is unobserved", "Line 2"),
    ("a -> b\nb ->", "lacks a name"),
    ("a -/-> b", "in a name"),
    ("Edges: a -> b", "in a name"),
    ("a -> b and c", "in a name"),
    ("a -> b, c -> d, e", "more than one way"),
    ("Smoking -> a\nb -> smoking", "one way"),
    ("a b\nb c", "No edge|not an edge"),
    ("from,to,type\na,b,bidirected", "third column"),
    ('a,"b\nc,d', "quotes"),
    ("a,<b>x</b>", "HTML"),
    ("a,\x1b[32mb", "control characters"),
    ("dag { a -- b }", "no single causal direction"),
    ("dag { a @-> b }", "no single causal direction"),
    *((f"{kind} {{ a -> b }}", "class of graphs") for kind in ("pdag", "mag", "pag")),
    ("dag { a -> b", "cut off"),
    ("dag { a -> b } c -> d", "part of the graph"),
    ("dag { a [latnet] }", "unknown mark"),
    ("dag { a -> u [latent] }", "marks an edge"),
    ("dag { family income -> school }", "double quotes"),
    ("dag { smoking -> lung cancer -> death }", "may be one name"),
    ("dag { a -> il-6 -> b }", "double quotes"),
    ("dag " + "{" * 5000, "nested"),
    ("graph { a -- b }", "no single causal direction"),
    ("digraph { a -> b [dir=none] }", "no single causal direction"),
    ("digraph { a -> b [style=invis] }", "no single causal direction"),
    ("digraph { a -> b [arrowhead=none] }", "no single causal direction"),
    ('digraph { a -> b [label="no effect"] }', "may not be a causal"),
    ("digraph { a -> b, c -> d }", "comma"),
    ("digraph { u [style=dashed]; u -> a }", "may be unobserved"),
    ('digraph { subgraph cluster_0 { label="Latent"; u } u -> a }', "may be unobserved"),
    ("digraph { a [label=X]; b [label=X] }", "both named"),
    ("digraph { a [latent=perhaps] }", "true or false"),
    *((f"graph TD\n a {link} b", "no single causal") for link in ("---", "--x", "--o", "-.-", "o--o", "<--")),
    ("graph TD\n a --> b\n heart rate --> b", "Line 3"),
    ("graph TD\n a[One] --> b\n a[Two] --> c", "two labels"),
    ("graph TD\n subgraph S\n a\n end\n S --> b", "subgraph"),
    ("graph TD\n subgraph Hidden\n u\n end\n u --> b", "may be unobserved"),
    ("graph TD\n a -->|?| b", "may not be a causal"),
    (GML.replace("directed 1", ""), "directed 1"),
    (GML.replace("target 1", "target 7"), "undefined target"),
    ("graph [ directed 1 node 5 ]", "GML"),
    ("graph " + "[ a " * 5000, "nested"),
]


@pytest.mark.parametrize(("text", "expected"), READ)
def test_is_read(text, expected):
    assert summary(text) == expected


@pytest.mark.parametrize(("text", "message"), REFUSED, ids=lambda text: text[:40])
def test_is_refused_with_the_cause(text, message):
    with pytest.raises(Refusal, match=message):
        read_graph(text)


def test_marks_aliases_and_notes_are_kept():
    file = read_graph("dag { x [exposure]; y [outcome]; z [adjusted]; s [selected]; x -> y [beta=0.3] }")
    assert (file.exposures, file.outcomes, file.adjusted) == (("x",), ("y",), ("z",))
    assert file.notes == (
        "The attribute beta is not used.",
        "s is marked as selected, but is not conditioned on.",
    )
    assert read_graph("graph TD; A[Tax] --> B").aliases == {"A": "Tax"}
    assert "no header" in read_graph("Ursache,Wirkung\na,b").notes[0]


def test_damaged_text_is_read_or_refused_but_never_crashes():
    rng = random.Random(0)
    outcomes = set()
    for _ in range(6000):
        text = rng.choice(READ)[0]
        cut = rng.randrange(len(text))
        text = text[:cut] + rng.choice(["", *'{}[]()"\\;,=<>-|&.#\n 0']) + text[cut + rng.randrange(4) :]
        try:
            outcomes.add(bool(read_graph(text).graph.nodes))
        except Refusal as refusal:
            outcomes.add(refusal.status)
    assert outcomes - {"invalid"} == {True, "unreadable"}


def test_limits():
    with pytest.raises(Invalid, match="characters"):
        read_graph(" " * (MAX_CHARACTERS + 1))
    group = "{" + " ".join(f"v{index}" for index in range(500)) + "}"
    with pytest.raises(Invalid, match="edges"):
        read_graph(f"dag {{ {group} -> {group} }}")


def test_files_are_utf8(tmp_path):
    path = tmp_path / "graph.txt"
    with pytest.raises(Unreadable, match="cannot be opened"):
        load_graph(path)
    path.write_text("gène -> b", encoding="utf-8-sig")
    assert load_graph(path).graph.edges == (("gène", "b"),)
    for encoding in ("utf-16", "cp1252"):
        path.write_text("gène -> b", encoding=encoding)
        with pytest.raises(Unreadable, match="UTF-8"):
            load_graph(path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"edges": [["a", "b"]]}', "cannot be JSON"),
        ('[\n {"from": "a", "to": "b"}\n]', "cannot be JSON"),
        ('[["a", "b"], ["b", "c"]]', "cannot be JSON"),
        (",a,b\na,0,1\nb,0,0", "adjacency matrix"),
        ("a,b\n0,1\n0,0", "adjacency matrix"),
    ],
)
def test_a_format_that_is_not_read_is_named(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_graph(text)

"""BIF: a discrete Bayesian network, with its values and tables.

pgmpy parses it. Its reader skips what it does not expect (a last block with no line break, a missing row),
so each block is first laid out as it expects, and the result is checked against the blocks.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import product
from math import prod
from typing import Any

from causal_verifiers.errors import Invalid, Unreadable
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.graph.formats.graph_file import GraphFile
from causal_verifiers.graph.formats.tokens import Tokens
from causal_verifiers.premises import Probability

MAX_TABLE_ENTRIES = 1_000_000
ROUNDING = 0.011  # how far from 1 a row may sum, as 0.33, 0.33, 0.33 does

_BLOCK_START = re.compile(r"(?:network|variable)\s[^{}\n]{0,200}+\s*+\{|probability\s*+\([^(){}]*+\)\s*+\{")
_PROPERTY = re.compile(r'(?<=[{;]) ?property\b(?:"[^"]*+"|[^;"])*+;?')
_DECLARATION = re.compile(r"variable ([^{]+)\{ ?type discrete ?\[ ?(\d{1,9}) ?\] ?\{([^{}]+)\} ?; ?\}")
_TABLE_HEADER = re.compile(r"probability ?\(([^()]+)\) ?\{")
_NEGATIVE = ("no", "false", "0", "absent", "off", "f", "n")


def read_bif(text: str, start: int) -> tuple[GraphFile, int]:
    """The network that begins at `start`, and where it ends."""
    tokens = Tokens(text, start)
    blocks = []
    while _BLOCK_START.match(text, tokens.start):
        blocks.append(_PROPERTY.sub("", tokens.take_block("{", "}")).replace('"', ""))
    declarations = [block for block in blocks if block.startswith("variable")]
    tables = [block for block in blocks if block.startswith("probability")]
    sizes = _declared_sizes(declarations)
    _check_tables(tables, sizes)

    try:
        reader = _reader_class()(
            string="".join(block.replace("{", "{\n", 1) + "\n" for block in declarations + tables)
        )
    except (AttributeError, IndexError, KeyError, TypeError, ValueError) as error:
        raise Unreadable(
            "A table in the BIF cannot be read. Each row needs a declared value of each parent, and one "
            "number for each value of the variable."
        ) from error
    values, parents = reader.variable_states, reader.variable_parents
    probabilities: list[Probability] = []
    for name, size in sizes.items():
        if len(set(values[name])) != size or len(values[name]) != size:
            raise Invalid(f"{name} is declared with {size} values, but lists {', '.join(values[name])}.")
        probabilities += _entries(name, parents[name], values, reader.variable_cpds[name].T.tolist())
    file = GraphFile(
        CausalGraph(((parent, name) for name in sizes for parent in parents[name]), nodes=sizes),
        values={name: _reference_first(values[name]) for name in sizes},
        probabilities=tuple(probabilities),
    )
    return file, tokens.end


@cache
def _reader_class() -> Any:
    """pgmpy's reader, with its grammars built once: that takes over a second."""
    from pgmpy.readwrite import BIFReader

    builders = ("get_variable_grammar", "get_probability_grammar")
    built = {name: staticmethod(cache(partial(getattr(BIFReader, name), None))) for name in builders}
    return type("Reader", (BIFReader,), built)


def _declared_sizes(declarations: list[str]) -> dict[str, int]:
    sizes: dict[str, int] = {}
    for block in declarations:
        declared = _DECLARATION.fullmatch(block)
        if not declared:
            raise Unreadable(
                f'"{block[:80]}" is not of the form: variable rain {{ type discrete [ 2 ] {{ no, yes }}; }}'
            )
        sizes[declared[1].strip()] = int(declared[2])
    if not sizes:
        raise Unreadable("The BIF declares no variables.")
    if len({name.lower() for name in sizes}) < len(declarations):
        raise Invalid("The BIF declares a variable twice. Names must differ by more than capitals.")
    return sizes


def _check_tables(tables: list[str], sizes: dict[str, int]) -> None:
    """Each variable has one table, over declared variables, with one row for each setting of the parents."""
    size_of = {name.lower(): size for name, size in sizes.items()}
    waiting = {name.lower(): name for name in sizes}
    entries = 0
    for block in tables:
        header = _TABLE_HEADER.match(block)
        written = header[1].strip() if header else ""
        name, *parents = [it.strip() for it in re.split("[|,]" if "|" in written else " ", written)]
        if unknown := [it for it in (name, *parents) if it.lower() not in size_of]:
            raise Invalid(f'The table for "{written}" names "{unknown[0]}", which is not declared.')
        if waiting.pop(name.lower(), None) is None:
            raise Invalid(f"{name} has two probability tables.")
        if re.search(r"[{;] ?default\b", block):
            raise Unreadable(f"The table of {name} has a default row. Write out each row.")
        settings = prod(size_of[parent.lower()] for parent in parents)
        entries += settings * size_of[name.lower()]
        if entries > MAX_TABLE_ENTRIES:
            raise Invalid(f"The tables have more than {MAX_TABLE_ENTRIES:,} numbers, which is the limit.")
        rows = len(re.findall(r"[{;] ?\(", block))
        if rows != (0 if re.search(r"[{;] ?table\b", block) else settings):
            raise Invalid(f"The table of {name} has {rows} rows, but its parents have {settings} settings.")
    if waiting:
        raise Invalid(f"{next(iter(waiting.values()))} has no probability table, so its parents are unknown.")


def _entries(
    name: str, parents: list[str], values: dict[str, list[str]], rows: list[list[float]]
) -> Iterator[Probability]:
    settings = list(product(*(values[parent] for parent in parents)))
    if len(settings) != len(rows):
        raise Invalid(f"The table of {name} needs {len(settings) * len(values[name])} numbers.")
    for setting, row in zip(settings, rows, strict=True):
        if not (min(row) >= 0 and abs(sum(row) - 1) <= ROUNDING):
            where = f" for ({', '.join(setting)})" if setting else ""
            raise Invalid(f"The probabilities of {name}{where} are {row}, not a distribution that sums to 1.")
        given = dict(zip(parents, setting, strict=True))
        for value, chance in zip(values[name], row, strict=True):
            yield Probability({name: value}, chance, given)


def _reference_first(values: Sequence[str]) -> tuple[str, ...]:
    """Networks often list "yes, no"; but an effect is measured from the first value, which should be no."""
    return tuple(values[::-1] if len(values) == 2 and values[1].lower() in _NEGATIVE else values)

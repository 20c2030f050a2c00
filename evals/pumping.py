"""Finds the core's regular expressions, and pumps each loop of each to see whether its time stays linear."""

import ast
import importlib
import pkgutil
import re
import signal
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from re import _constants as op
from re import _parser
from typing import NamedTuple

import causal_verifiers

SHORT, LONG = 2_000, 8_000  # characters
SUSPECT_SECONDS = 0.0012  # for the short text; a linear scan takes a tenth of this
_ANCHORED = {"match", "fullmatch"}
_METHODS = _ANCHORED | {"search", "sub", "split", "findall", "finditer"}
_CHARACTERS = " a\n1A_.,-(\U00040000"
_CATEGORIES = {"DIGIT": r"\d", "SPACE": r"\s", "WORD": r"\w"}
_LOOPS = (op.MAX_REPEAT, op.MIN_REPEAT, op.POSSESSIVE_REPEAT)


class Use(NamedTuple):
    where: str
    pattern: re.Pattern
    method: str


def uses():
    """Each pattern that a module holds or a function passes to `re`, with each way in which it is run."""
    modules = []
    for found in pkgutil.walk_packages(causal_verifiers.__path__, "causal_verifiers."):
        with suppress(ModuleNotFoundError):  # the adapter of a trainer that is not installed
            modules.append(importlib.import_module(found.name))
    seen = {}
    sources = {module: Path(module.__file__).read_text("utf-8") for module in modules}
    everywhere = "".join(sources.values())
    for module, source in sources.items():
        for where, pattern, method in (*_held(module, source, everywhere), *_inline(module, source)):
            method = method if method in _ANCHORED else "findall"
            where = f"{module.__name__.partition('.')[2]}:{where}"
            seen.setdefault((pattern, method), Use(where, pattern, method))
    return list(seen.values())


def _held(module, source, everywhere):
    for name, value in vars(module).items():
        patterns = list(_patterns_in(value))
        if patterns and re.search(rf"^(?:class )?{name}\b", source, re.MULTILINE):
            calls = re.findall(rf"{name}\.(\w+)", source if name.startswith("_") else everywhere)
            methods = sorted(_METHODS.intersection(calls)) or ["search"]
            yield from ((name, pattern, method) for pattern in patterns for method in methods)


def _patterns_in(value):
    if isinstance(value, re.Pattern):
        yield value
    elif isinstance(value, type):
        yield from (it for it in vars(value).values() if isinstance(it, re.Pattern))
    elif isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _patterns_in(item)


def _inline(module, source):
    for function in ast.walk(ast.parse(source)):
        if not isinstance(function, ast.FunctionDef):
            continue
        for call in ast.walk(function):
            if not (isinstance(call, ast.Call) and getattr(call.func, "attr", "") in _METHODS):
                continue
            owner = call.func.value
            maker = owner if isinstance(owner, ast.Call) else call
            if ast.unparse(maker.func).startswith("re."):
                with suppress(NameError):  # it is made of the function's own variables
                    text = eval(ast.unparse(maker.args[0]), vars(module))
                    flags = re.DOTALL if "re.DOTALL" in ast.unparse(call) else 0
                    yield function.name, re.compile(text, flags), call.func.attr


def pumps(pattern):
    """Pairs of an opening and a stretch to repeat: for each loop, a way to reach it and one to go round."""
    found = {}
    for opening, stretch in _loops(_parser.parse(pattern.pattern, pattern.flags), ""):
        for pair in (
            (opening, stretch),
            ("", opening + stretch),
            ("", f"{opening}{stretch} "),
            ("", opening),
        ):
            found[pair] = None
    return [pair for pair in found if pair[1]]


def _loops(items, opening):
    for kind, value in items:
        if kind in _LOOPS and value[1] > 1:
            yield from ((opening, stretch) for stretch in _samples(value[2]))
        for inner in _parts(kind, value):
            yield from _loops(inner, opening)
        opening += _samples([(kind, value)])[0]


def _parts(kind, value):
    if kind is op.BRANCH:
        return value[1]
    if kind is op.ATOMIC_GROUP:
        return [value]
    return [value[-1]] if kind in (*_LOOPS, op.SUBPATTERN, op.ASSERT, op.ASSERT_NOT) else []


def _samples(items):
    """Texts that these items may match: the plainest, and those that differ from it in one item."""
    choices = [_choices(kind, value) or [""] for kind, value in items]
    first = [options[0] for options in choices]
    varied = (
        "".join([*first[:index], other, *first[index + 1 :]])
        for index, options in enumerate(choices)
        for other in options[1:]
    )
    return list(dict.fromkeys(["".join(first), *varied]))[:12]


def _choices(kind, value):
    if kind is op.LITERAL:
        return [chr(value)]
    if kind is op.IN:
        return _members(tuple(value))
    if kind in (op.ANY, op.NOT_LITERAL):
        return [character for character in _CHARACTERS if ord(character) != value]
    if kind in (op.ASSERT, op.ASSERT_NOT):
        return []
    inner = [sample for part in _parts(kind, value) for sample in _samples(part)[:4]]
    if kind in _LOOPS:
        return [""] * (not value[0]) + [sample * max(value[0], 1) for sample in inner]
    return inner


@cache
def _members(items):
    negated = items[0][0] is op.NEGATE
    written, own = "", ""
    for kind, value in items[negated:]:
        if kind is op.CATEGORY:
            category = _CATEGORIES[value.name.rpartition("_")[2]]
            written += category.upper() if "NOT" in value.name else category
        else:
            ends = [chr(code) for code in (value if kind is op.RANGE else [value])]
            written, own = written + "-".join(map(re.escape, ends)), own + ends[0]
    return re.findall(f"[{'^' * negated}{written}]", own[:4] + _CHARACTERS)


def slow_pump(use):
    """An opening and a stretch on which four times the text takes over nine times as long, or None."""
    run = getattr(use.pattern, use.method)
    for opening, stretch in pumps(use.pattern):
        short, long = (opening + stretch * (size // len(stretch) + 1) + "\1" for size in (SHORT, LONG))
        if _seconds(run, short) > SUSPECT_SECONDS:
            brief, lengthy = (min(_seconds(run, text) for _ in range(2)) for text in (short, long))
            if lengthy > min(9 * brief, 0.2):
                return opening, stretch
    return None


def _seconds(run, text):
    def stop(*_):
        raise TimeoutError

    previous = signal.signal(signal.SIGVTALRM, stop)
    start = time.thread_time()
    with suppress(TimeoutError):
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.25)
        run(text)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, previous)
    return time.thread_time() - start

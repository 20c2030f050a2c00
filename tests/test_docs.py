"""Runs the examples in README.md and docs/.

A ```python block is a doctest session. In a ```console block, each `$ ` command is run and what it prints is
compared with the lines below it, where `...` stands for any text. A page's examples run in order, in one
empty folder, and share their variables. Blocks in other languages are not run.
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^(`{3,})(\w*)[^\n]*\n(.*?)^\1$", re.MULTILINE | re.DOTALL)
# Commands that need a model, a download or a data set, and the tests themselves.
NOT_RUN = re.compile(r"--model\b|\bevals/|^(uv run )?(vllm|git|pip|pytest|bash \.ci/run)\b|^uv (?!run )")
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def console_examples(block):
    """Each command with its shown output. A command goes on for as long as the shell would wait for more."""
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        lines = example.splitlines(keepends=True)
        command = lines.pop(0)
        while lines and not is_complete(command):
            command += lines.pop(0)
        yield command, "".join(lines)


def is_complete(command):
    parsed = subprocess.run(["bash", "-n"], input=command, capture_output=True, text=True)
    return not parsed.stderr and not command.endswith("\\\n")


def check_console(block):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for command, shown in console_examples(block):
        if NOT_RUN.search(command):
            continue
        ran = subprocess.run(
            ["bash", "-c", command.replace("uv run ", "")],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=120,
        )
        matches = (
            doctest.OutputChecker().check_output(shown, ran.stdout, FLAGS)
            if shown.strip()
            else not ran.returncode
        )
        assert matches, f"$ {command}The page shows:\n{shown}\nThe command printed:\n{ran.stdout}"


def check_python(block, variables):
    session = doctest.DocTestParser().get_doctest(block, variables, "example", None, 0)
    assert session.examples, f"Write this block as a >>> session, so that it is run:\n{block}"
    report = []
    outcome = doctest.DocTestRunner(verbose=False, optionflags=FLAGS).run(
        session, out=report.append, clear_globs=False
    )
    assert not outcome.failed, "".join(report)
    variables.update(session.globs)


def check_page(text):
    variables = {"__name__": "__main__"}
    for _, language, block in BLOCK.findall(text):
        if language == "python":
            check_python(block, variables)
        elif language == "console":
            check_console(block)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_the_examples_give_what_the_page_shows(page):
    check_page(page.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "text",
    [
        "```python\n>>> 1 + 1\n3\n```",
        "```python\nprint(1)\n```",
        "```console\n$ echo one \\\n two\none three\n```",
        "```console\n$ cat <<EOF\none\nEOF\ntwo\n```",
        "```console\n$ false\n```",
    ],
)
def test_a_wrong_example_is_caught(text):
    with pytest.raises(AssertionError):
        check_page(text)

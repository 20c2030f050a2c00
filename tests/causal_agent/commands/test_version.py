from importlib.metadata import version


def test_the_version_is_printed(run):
    result = run("--version")
    assert (result.exit_code, result.stdout) == (0, f"causal-verifiers {version('causal-verifiers')}\n")

import pytest

from tests.support.batch_rows import read_rows, write_rows


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def check(run, tmp_path):
    """Verifies rows, or a file's bytes. Gives the run, and the rows that it wrote."""

    def verify(content, *options, name="in.jsonl"):
        source, output = tmp_path / name, tmp_path / "out.jsonl"
        source.write_bytes(content) if isinstance(content, bytes) else write_rows(source, content)
        result = run("verify", source, "-o", output, "--overwrite", *options)
        return result, read_rows(output) if output.exists() else None

    return verify

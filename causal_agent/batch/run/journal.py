"""What an unfinished run has done, in a folder beside its output.

Checked rows are appended to one file. A checkpoint, which is replaced atomically, says how much of that
file is sound. Whatever stops a run, the next one cuts the file back to there and goes on.
"""

import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import IO

from filelock import FileLock, Timeout

from causal_agent.batch.report.tally import Tally
from causal_agent.batch.rows import BadFile
from causal_agent.batch.run.chunks import CheckedChunk

SECONDS_BETWEEN_CHECKPOINTS = 1.0
# The identity's entry for the release that wrote the folder, which is thereby the version of its format.
RELEASE = "the verifier's version"
_LINES, _CHECKPOINT, _REPLIES = "rows.jsonl", "checkpoint.json", "replies.jsonl"
_LOCK, _MOVING = "lock", "moving"
_OWN_FILES = {_LINES, _CHECKPOINT, _REPLIES, _LOCK, _MOVING, f"{_CHECKPOINT}.new", "output"}


def folder_of(output: Path) -> Path:
    target = output.resolve()  # on the disk that a link leads to, so that the last step is a rename
    return target.with_name(f"{target.name}.partial")


def is_unfinished(output: Path) -> bool:
    return (folder_of(output) / _CHECKPOINT).exists()


def has_written(output: Path) -> bool:
    """Whether an unfinished run was stopped so late that the output and the report are its own."""
    return is_unfinished(output) and (folder_of(output) / _MOVING).exists()


class Journal:
    """`identity` describes the input and the options. Raises `BadFile` if the folder holds another run's."""

    def __init__(self, folder: Path, identity: Mapping[str, object]) -> None:
        self.lines, self.replies = folder / _LINES, folder / _REPLIES
        self.tally = Tally()
        self._moving = folder / _MOVING
        self._checkpoint = folder / _CHECKPOINT
        self._identity = json.loads(json.dumps(identity))
        self._size = 0
        self._saved_at = monotonic()
        if self._checkpoint.exists():
            self._load()
        else:
            for stale in (self.replies, self._moving):
                stale.unlink(missing_ok=True)
            self.save()

    @property
    def is_delivered(self) -> bool:
        """Whether the lines themselves have become the output."""
        return self._moving.exists() and not self.lines.exists()

    @property
    def is_empty(self) -> bool:
        if self.tally.rows or not self.replies.exists():
            return not self.tally.rows
        with self.replies.open("rb") as replies:
            return not replies.read(1).strip()

    def deliver(self, finished: Path, output: Path) -> None:
        self._moving.touch()
        finished.replace(output)

    @contextmanager
    def appending(self) -> Iterator[IO[bytes]]:
        if self._size > (self.lines.stat().st_size if self.lines.exists() else 0):
            raise BadFile(f"{self.lines} has lost rows. Start again with --overwrite.")
        with self.lines.open("ab", buffering=0) as file:
            file.truncate(self._size)
            yield file
            self.save(file)

    def append(self, file: IO[bytes], chunk: CheckedChunk) -> None:
        write_all(file, chunk.lines)
        self.tally.merge(chunk.tally)
        self._size += len(chunk.lines)
        if monotonic() - self._saved_at >= SECONDS_BETWEEN_CHECKPOINTS:
            self.save(file)

    def save(self, lines: IO[bytes] | None = None) -> None:
        if lines:
            os.fsync(lines.fileno())
        state = {"identity": self._identity, "size": self._size, "tally": self.tally.to_json()}
        draft = self._checkpoint.with_name(f"{_CHECKPOINT}.new")
        with draft.open("wb", buffering=0) as file:
            write_all(file, json.dumps(state).encode())
            os.fsync(file.fileno())
        draft.replace(self._checkpoint)
        self._saved_at = monotonic()

    def discard(self) -> None:
        self._checkpoint.unlink(missing_ok=True)

    def _load(self) -> None:
        try:
            state = json.loads(self._checkpoint.read_bytes())
            changed = [name for name, value in self._identity.items() if state["identity"][name] != value]
            self._size = state["size"]
            self.tally = Tally.from_json(state["tally"])
        except (ValueError, LookupError, TypeError):
            raise BadFile(f"{self._checkpoint} is damaged. Start again with --overwrite.") from None
        if RELEASE in changed:
            changed.remove(RELEASE)
            if not changed and not self.is_delivered:
                # One file holds one release's verdicts. The rows are checked again, from the replies kept.
                self._size, self.tally = 0, Tally()
                self.save()
        if changed:
            raise BadFile(
                f"The run cannot be resumed: {' and '.join(changed)} changed since it began. "
                "Undo that, or start again with --overwrite."
            )


@contextmanager
def open_journal(output: Path, identity: Mapping[str, object], *, resume: bool) -> Iterator[Journal]:
    """The journal, which only one process may hold. Its folder is removed once it has been discarded."""
    folder = folder_of(output)
    folder.mkdir(exist_ok=True)
    if any(path.name not in _OWN_FILES for path in folder.iterdir()):
        raise BadFile(f"{folder} holds other files, and its name is needed. Choose another output.")
    try:
        lock = FileLock(folder / _LOCK).acquire(blocking=False)
    except Timeout:
        raise BadFile(f"Another run is writing {output}.") from None
    try:
        with lock:
            if not resume:
                (folder / _CHECKPOINT).unlink(missing_ok=True)
            journal = Journal(folder, identity)
            try:
                yield journal
            finally:
                if journal.is_empty:  # such as after a mistyped address, which is best mended and run afresh
                    journal.discard()
    finally:
        if not is_unfinished(output):
            shutil.rmtree(folder)


def write_all(file: IO[bytes], data: bytes) -> None:
    """An unbuffered write may be short, and only the next one says why."""
    rest = memoryview(data)
    while rest:
        rest = rest[file.write(rest) :]

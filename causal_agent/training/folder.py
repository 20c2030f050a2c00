"""A run's folder: its record, its latest checkpoint and, at the end, the model."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import IO, Any

from causal_agent.training.settings import Settings, TrainingError

VERSION = 1  # of the record and the checkpoint
RECORD, CHECKPOINT, _LOCK, _DRAFT = "training.json", "checkpoint.pt", "training.lock", "training.draft"


@dataclass
class Progress:
    """How far a run has come. `losses` has the mean loss of each stretch between two reports."""

    parameters: int = 0
    updates: int = 0
    problems: int = 0
    seconds: float = 0.0
    losses: list[float] = field(default_factory=list)


@dataclass(frozen=True)
class Record:
    """`finished` is there once the model's files are whole."""

    settings: Settings
    finished: Progress | None = None


def is_training_folder(path: str | Path) -> bool:
    return os.path.isfile(os.path.join(path, RECORD))  # unlike Path's, it takes a name of any length


def read_record(folder: Path) -> Record:
    """Raises `TrainingError`."""
    try:
        stored = json.loads((folder / RECORD).read_bytes())
        if stored["version"] != VERSION:
            raise TrainingError(f"{folder} is in format {stored['version']}, and only {VERSION} can be read.")
        return Record(Settings(**stored["settings"]), stored["finished"] and Progress(**stored["finished"]))
    except (ValueError, LookupError, TypeError, AttributeError):
        raise TrainingError(f"{folder / RECORD} is not the record of a training run.") from None


def write_record(folder: Path, record: Record) -> None:
    text = json.dumps({"version": VERSION, **asdict(record)}, indent=2)
    write_whole(folder / RECORD, lambda file: file.write(f"{text}\n".encode()))


def write_whole(path: Path, write: Callable[[IO[bytes]], Any]) -> None:
    """A kill leaves the old file or the new one."""
    draft = path.with_name(_DRAFT)
    with draft.open("wb") as file:
        write(file)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


@contextmanager
def claimed(folder: Path, settings: Settings) -> Iterator[Record]:
    """Keeps other runs out of a folder that is new, empty or this run's. Raises `TrainingError`."""
    from filelock import FileLock, Timeout  # here, since every command imports this module

    if folder.exists() and not folder.is_dir():
        raise TrainingError(f"{folder} is a file. Name a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    _own_record(folder, settings)  # before the lock, which would leave a file among someone else's
    try:
        lock = FileLock(folder / _LOCK).acquire(blocking=False)
    except Timeout:
        raise TrainingError(f"Another run is training in {folder}.") from None
    with lock:
        record = _own_record(folder, settings)
        write_record(folder, record)
        yield record


def _own_record(folder: Path, settings: Settings) -> Record:
    if not is_training_folder(folder):
        if any(path.name not in (_LOCK, _DRAFT) for path in folder.iterdir()):
            raise TrainingError(f"{folder} holds other files. Choose a new or an empty folder.")
        return Record(settings)
    record = read_record(folder)
    asked = asdict(settings)
    if changed := [f"{name} {old}" for name, old in asdict(record.settings).items() if old != asked[name]]:
        raise TrainingError(
            f"{folder} holds a run with other settings: {', '.join(changed)}. "
            "Repeat them to resume it, or choose another folder."
        )
    return record

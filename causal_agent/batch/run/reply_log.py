"""Keeps each reply of a model from the moment that it arrives, so that none is paid for twice."""

import json
import os
import threading
from typing import IO

from causal_agent.batch.rows import Reply
from causal_agent.batch.run.journal import write_all

# Claimed before each call, so that a full disk stops a call rather than loses its reply.
ROOM_FOR_A_REPLY = 1 << 17


class ReplyLog:
    """Lines of JSON, and then spaces that keep room for more. Threads may share one.

    `earlier` holds, by row number, an earlier run's replies for the rows from `first_row` on.
    """

    def __init__(self, file: IO[bytes], first_row: int, concurrency: int) -> None:
        self.earlier: dict[int, Reply] = {}
        self._file = file
        self._room = concurrency * ROOM_FOR_A_REPLY
        self._lock = threading.Lock()
        self._end = 0
        with open(file.fileno(), "rb", closefd=False) as lines:
            for line in lines:
                try:
                    number, *reply = json.loads(line)
                except ValueError:
                    break  # the spaces, or a line that a kill tore
                if not line.endswith(b"\n"):
                    break
                self._end += len(line)
                if number >= first_row:
                    self.earlier[number] = Reply(*reply)
        file.truncate(self._end)

    def claim_room(self) -> None:
        with self._lock:
            size = self._file.seek(0, os.SEEK_END)
            write_all(self._file, b" " * (self._end + self._room - size))

    def add(self, number: int, reply: Reply) -> None:
        line = f"{json.dumps([number, *reply])}\n".encode()
        with self._lock:
            self._file.seek(self._end)
            write_all(self._file, line)
            self._end += len(line)
        os.fsync(self._file.fileno())

"""Checks rows on a Ray cluster, with Ray Data."""

import logging
import os
import pickle
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any
from unittest.mock import patch

from causal_agent.batch.checking import Checks, check_row
from causal_agent.batch.columns import Chosen, renamings
from causal_agent.batch.rows import Record, Row
from causal_agent.batch.run.chunks import CheckedChunk, Task, check_chunk
from causal_agent.batch.run.workers import WorkerLost
from causal_agent.extras import require_extra

LOCAL = "local"
# The input goes to the cluster in rounds, which bounds the memory of the process that reads it.
CHUNKS_PER_CORE_IN_A_ROUND = 32
MOST_CHUNKS_IN_A_ROUND = 1024


@contextmanager
def connected(address: str, workers: int) -> Iterator[None]:
    """Joins the cluster at `address`. "local" starts one that talks to nothing beyond loopback."""
    require_extra("ray", "ray", "--ray")
    if address == LOCAL:
        # Ray reads these when it is imported. The second is its only switch for staying on loopback.
        os.environ.update(RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0")
    # Under `uv run`, Ray would upload the working folder, the user's data included, and build it anew.
    os.environ.setdefault("RAY_ENABLE_UV_RUN_RUNTIME_ENV", "0")
    import ray

    try:
        if address == LOCAL:
            # Even with the dashboard and usage statistics off, the dashboard's process is started, and asks
            # the clouds' metadata addresses where it is running. Ray has no option against that.
            with patch("ray._private.node.Node.start_api_server"):
                ray.init(LOCAL, num_cpus=workers, include_dashboard=False, logging_level=logging.ERROR)
        else:
            ray.init(address, logging_level=logging.ERROR)
    except (ConnectionError, ValueError) as error:
        raise WorkerLost(f"No Ray cluster could be reached at {address}. {error}") from None
    try:
        yield
    finally:
        ray.shutdown()


def on_ray(
    address: str, workers: int, task: Task, chunks: Iterator[list[Record]]
) -> Generator[CheckedChunk, None, None]:
    """The checked chunks, in order. Ray runs a chunk again if its worker dies."""
    with connected(address, workers):
        import ray.data

        context = ray.data.DataContext.get_current()
        context.execution_options.preserve_order = True
        context.enable_progress_bars = context.print_on_execution_start = False
        logging.getLogger("ray.data").setLevel(logging.ERROR)
        while True:
            cores = max(1, int(ray.cluster_resources().get("CPU", 1)))
            size = min(CHUNKS_PER_CORE_IN_A_ROUND * cores, MOST_CHUNKS_IN_A_ROUND)
            # Rows differ in their columns and types, which an Arrow table would not keep.
            items = [{"chunk": pickle.dumps(chunk)} for chunk in islice(chunks, size)]
            if not items:
                return
            dataset = ray.data.from_items(items, override_num_blocks=min(len(items), 8 * cores))
            try:
                for item in dataset.map(partial(_check_item, task)).iter_rows():
                    yield pickle.loads(item["checked"])
            except ray.exceptions.RayError as error:
                raise WorkerLost(f"Ray gave up. Is this project installed on every node? {error}") from None


def _check_item(task: Task, item: dict[str, bytes]) -> dict[str, bytes]:
    return {"checked": pickle.dumps(check_chunk(task, pickle.loads(item["chunk"])))}


def verify_dataset(dataset: Any, columns: Chosen | None = None, *, explain: bool = True) -> Any:
    """A Ray `Dataset` with the result's fields added, for data that the cluster itself reads and writes.

    Every row has every field. `expected` and `given` are text.
    """
    checks = Checks(columns or Chosen(), explain=explain)
    return dataset.map_batches(partial(_check_table, checks), batch_format="pyarrow")


def _check_table(checks: Checks, table: Any) -> Any:
    from causal_agent.batch.writers.parquet import FIELD_TYPES, typed_array

    results = [check_row(Row("This row", row), checks).fields for row in table.to_pylist()]
    renamed = renamings(tuple(FIELD_TYPES), tuple(table.column_names))
    for name, kind in FIELD_TYPES.items():
        if checks.explain or name != "explanation":
            values = typed_array([fields.get(name) for fields in results], kind)
            table = table.append_column(renamed.get(name, name), values)
    return table

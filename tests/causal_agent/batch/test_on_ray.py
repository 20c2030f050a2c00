"""A real Ray, on loopback. Run with `pytest -m real_ray`."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.batch_rows import COMMAND, chain_rows, read_rows, write_rows

pytestmark = [pytest.mark.real_ray, pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")]


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))  # Ray writes a token there


def descendants(root):
    """The title of each process under this one."""
    parents, titles = {}, {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            parents[int(folder.name)] = int((folder / "stat").read_text().rpartition(")")[2].split()[1])
    found = [root]
    for pid in found:
        found += [child for child, parent in parents.items() if parent == pid]
        with suppress(OSError):
            titles[pid] = Path(f"/proc/{pid}/cmdline").read_text()
    return titles


def test_a_worker_killed_part_way_costs_no_row():
    write_rows(Path("in.jsonl"), rows := chain_rows(24_000))
    lines, killed, titles = Path("out.jsonl.partial/rows.jsonl"), None, set()
    command = [*COMMAND, "in.jsonl", "-o", "out.jsonl", "--ray", "local", "--workers", "2"]
    with subprocess.Popen(command) as process:
        while not killed and process.poll() is None:
            time.sleep(0.05)
            if lines.exists() and lines.stat().st_size:
                running = descendants(process.pid)
                titles.update(running.values())
                # A worker takes its task's name only while it runs one.
                if killed := next(
                    (pid for pid, title in running.items() if title.startswith("ray::Map")), None
                ):
                    os.kill(killed, signal.SIGKILL)
    assert killed
    assert process.returncode == 0
    assert [(row["id"], row["verdict"]) for row in read_rows(Path("out.jsonl"))] == [
        (row["id"], row["truth"]) for row in rows
    ]
    # The process that would ask cloud metadata addresses is not started.
    assert not [title for title in titles if "dashboard/dashboard.py" in title]
    assert [title for title in titles if "--node_ip_address=127.0.0.1" in title]


def test_a_dataset_gets_the_results_fields():
    rows = chain_rows(50, verdict="mine")
    rows[7]["question"] = None
    script = """
import json, sys
from causal_agent.batch.run.on_ray import connected, verify_dataset
with connected("local", 2):
    import ray.data
    checked = verify_dataset(ray.data.from_items(json.load(sys.stdin))).take_all()
json.dump(sorted(checked, key=lambda row: row["id"]), open("out.json", "w"))
"""
    subprocess.run([sys.executable, "-c", script], input=json.dumps(rows), text=True, check=True)
    checked = json.loads(Path("out.json").read_text())
    rows[7]["truth"] = "unverifiable"
    assert [(row["verdict"], row["result_verdict"]) for row in checked] == [
        ("mine", r["truth"]) for r in rows
    ]
    assert [row["id"] for row in checked if row["error"]] == [7]

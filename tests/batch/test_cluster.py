"""A real Dask scheduler and workers on loopback, each in a folder of its own."""

import json
import os
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest

from regsift.batch import cluster, run
from regsift.batch.run import run_batch
from regsift.batch.tasks import Task
from regsift.inference.folders import SHIPPED
from tests.support import jobs
from tests.support.waiting import wait_until

pytest.importorskip("distributed")


class Cluster:
    def __init__(self, home, root, stack):
        self._home, self._root, self._stack = home, root, stack
        self.processes = []
        listing = home / "scheduler.json"
        self._start("scheduler", "--port", "0", "--no-dashboard", "--scheduler-file", listing)
        wait_until(lambda: listing.exists() and listing.read_text("utf-8").endswith("}"))
        self.address = json.loads(listing.read_text("utf-8"))["address"]

    def add_worker(self, *options):
        self._start("worker", self.address, "--nthreads", "2", "--no-dashboard", *options)

    def _start(self, *arguments):
        home = self._home / str(len(self.processes))
        home.mkdir()
        process = subprocess.Popen(
            [
                sys.executable,
                "-m",
                "dask",
                *arguments,
                "--host",
                "127.0.0.1",
                "--dashboard-address",
                "127.0.0.1:0",
            ],
            cwd=home,
            env=os.environ | {"PYTHONPATH": str(self._root), "TMPDIR": str(home)},
            stderr=subprocess.DEVNULL,
        )
        self.processes.append(process)
        self._stack.callback(process.wait)
        self._stack.callback(process.terminate)


@pytest.fixture
def dask(tmp_path_factory, pytestconfig):
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), pytestconfig.rootpath, stack)


def test_a_cluster_gives_the_same_results_without_the_clients_files(dask, folder, tmp_path, monkeypatch):
    dask.add_worker()
    # Relative paths mean nothing in the workers' folders.
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(run, "perform", jobs.perform_badly)
    shutil.copytree(SHIPPED / "default", "mine")
    (folder / "crash.txt").write_text("text", "utf-8")
    (folder / "cut.pdf").write_bytes(b"%PDF-1.7 cut off")

    remote = run_batch("in", "remote", Task(model="mine"), cluster=dask.address)
    local = run_batch("in", "local", workers=1)
    assert [file.name for file in remote.failed] == ["crash.txt", "cut.pdf"]
    assert remote.files == local.files
    for name in ("results.csv", "europe/a.txt.json"):
        assert Path("remote", name).read_bytes() == Path("local", name).read_bytes()


def run_until_stuck(dask, folder, out, threads, monkeypatch):
    gate = folder.parent / "gate"
    (folder / "z-slow.txt").write_text(str(gate), "utf-8")
    monkeypatch.setattr(run, "perform", jobs.perform_once_the_gate_opens)
    dask.add_worker("--no-nanny")
    running = threads.submit(run_batch, folder, out, cluster=dask.address)
    wait_until(lambda: gate.exists() and list(out.rglob("*.json")))
    return running


def test_a_lost_worker_loses_no_work(dask, folder, out, monkeypatch):
    with ThreadPoolExecutor() as threads:
        running = run_until_stuck(dask, folder, out, threads, monkeypatch)
        dask.processes[1].kill()
        dask.add_worker("--no-nanny")
        assert [file.status for file in running.result(120).files] == ["done"] * 4


def test_a_lost_scheduler_ends_the_run_and_keeps_finished_work(dask, folder, out, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 3)
    with ThreadPoolExecutor() as threads:
        running = run_until_stuck(dask, folder, out, threads, monkeypatch)
        for process in dask.processes:
            process.kill()
        with pytest.raises(cluster.ClusterError, match="was lost"):
            running.result(120)
    assert run_batch(folder, out, workers=1).having("kept")


def test_a_cluster_without_workers_is_an_error(cli, dask, folder, out, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_WITHOUT_WORKERS", 0.5)
    done = cli("batch", folder, "--out", out, "--cluster", dask.address)
    assert done.status == 2 and "has no workers" in done.err


def test_a_scheduler_that_does_not_answer_is_an_error(cli, folder, out, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 0.5)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        done = cli("batch", folder, "--out", out, "--cluster", f"tcp://127.0.0.1:{closed.getsockname()[1]}")
    assert done.status == 2 and "no Dask scheduler answers" in done.err and "Traceback" not in done.err


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("ftp://127.0.0.1:1", "such as"),
        ("127.0.0.1", "such as"),
        ("", "such as"),
        ("tls://127.0.0.1:1", "certificates"),
    ],
)
def test_a_bad_address_is_refused_at_once(cli, folder, out, address, cause):
    done = cli("batch", folder, "--out", out, "--cluster", address)
    assert done.status == 2 and cause in done.err

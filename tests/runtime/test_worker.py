import os

import pytest

from saddlepoint.core.errors import WorkerError
from saddlepoint.runtime.heartbeat import Timeout, mark
from saddlepoint.runtime.worker import Worker


def test_a_worker_runs_jobs_in_turn_and_discards_what_they_print(capfd):
    with Worker() as worker:
        assert worker.run(os.write, 1, b"noise") == 5
        with pytest.raises(WorkerError, match="ValueError"):
            worker.run(int, "x")
        assert worker.run(os.getpid) != os.getpid()
    assert not worker.alive and capfd.readouterr().out == ""


def test_a_worker_that_dies_or_hangs_is_reported_and_stopped():
    with Worker() as worker, pytest.raises(WorkerError, match="status 3"):
        worker.run(os._exit, 3)
    worker = Worker()
    with pytest.raises(Timeout):
        worker.run(exec, "while True: pass", {}, seconds=0.1)
    assert not worker.alive


def test_a_worker_shares_its_marks_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    Worker().stop()
    with Worker() as worker:
        worker.run(mark, 1, 2, 3)
    assert worker.marks() == (1, 2, 3) and list(tmp_path.iterdir()) == []

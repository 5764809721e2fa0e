from types import SimpleNamespace

import pytest

from prefer_web.rewrites import cores


@pytest.mark.parametrize(
    ("most", "idle", "own", "threads"),
    [(2, 0.1, 1.8, 2), (2, 0.9, 1.0, 2), (2, 0.2, 0.8, 1), (2, 0.0, 0.2, 1), (4, 14.0, 1.0, 4)],
)
def test_the_worker_takes_only_the_cores_that_others_leave(monkeypatch, most, idle, own, threads):
    now, used = 0, []
    clock = SimpleNamespace(monotonic=lambda: now, process_time=lambda: own * now)
    monkeypatch.setattr(cores, "time", clock)
    monkeypatch.setattr(cores.psutil, "cpu_times", lambda: SimpleNamespace(idle=idle * now))
    spare = cores.SpareCores()
    spare.use, spare.most = used.append, most
    now = 5
    spare.adjust()
    now, idle = 6, 0  # A moment's rush changes nothing.
    spare.adjust()
    assert used == [threads, threads]

"""Keeps the sentences worker to the cores that nothing else is using.

torch's threads meet thousands of times in a step. When a look-up takes the core of one, the others
wait for it every time, and together they are far slower than one thread alone.
"""

import time
from functools import cache

import psutil

# Long enough to span the gaps between a class's look-ups.
WINDOW_SECONDS = 3


class SpareCores:
    def __init__(self) -> None:
        import torch

        self.use, self.most = torch.set_num_threads, torch.get_num_threads()
        self._at, self._unclaimed = time.monotonic(), _unclaimed_seconds()
        self._spare = self.most

    def adjust(self) -> None:
        """Call it between steps, from the thread that does the work."""
        if (elapsed := time.monotonic() - self._at) > WINDOW_SECONDS:
            unclaimed = _unclaimed_seconds()
            self._spare = round((unclaimed - self._unclaimed) / elapsed)
            self._at, self._unclaimed = self._at + elapsed, unclaimed
        self.use(max(1, min(self._spare, self.most)))


def _unclaimed_seconds() -> float:
    """Processor time that no other process has used."""
    return psutil.cpu_times().idle + time.process_time()


spare_cores = cache(SpareCores)

"""The one way from a model's address to a model that works. Importing this imports no torch."""

import gc
import logging
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.snapshots import Snapshot, snapshots_of
from paraphrase_engine.progress import Progress, no_progress

if TYPE_CHECKING:
    from paraphrase_engine.inference.devices import Backend

T = TypeVar("T")
Snapshots = Mapping[str, Snapshot]
Console = Callable[[], AbstractContextManager[Progress]]

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 10, 600

logger = logging.getLogger(__name__)


class Stage(StrEnum):
    CHECKING = "checking"
    DOWNLOADING = "downloading"
    # Whole on disk, and not yet asked for.
    DOWNLOADED = "downloaded"
    LOADING = "loading"
    READY = "ready"
    FAILED = "failed"


@dataclass(frozen=True)
class Status:
    stage: Stage
    # The model that is downloading, why the load failed, or why the device was given up.
    note: str = ""
    percent: int = 0
    device: str = ""


@contextmanager
def lasting_objects() -> Iterator[None]:
    """Loading makes a great many objects that stay. Python's searches for garbage among them
    would take much of its time, so they are put off, and then told to pass those by.
    """
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        gc.enable()


class Loader(Generic[T]):
    """Checks, downloads and builds a group of models, given as role -> address.

    A command calls `load`. A worker calls `start`, and then `wait` whenever it needs the models.
    """

    def __init__(
        self,
        addresses: Mapping[str, str],
        build: Callable[[Snapshots, "Backend"], T],
        device: str = "cpu",
    ) -> None:
        self.addresses, self._build, self._device = dict(addresses), build, device
        self.status = Status(Stage.CHECKING)
        # Shows the background's downloads. Without one, the background never uses the network.
        self.console: Console | None = None
        self._warm: Callable[[Snapshots], bool] = lambda snapshots: False
        self._models: T | None = None
        self._fallback: Backend | None = None
        self._thread: threading.Thread | None = None
        self._wanted = False
        self._changed = threading.Condition()

    def load(self, progress: Progress = no_progress) -> T:
        if self._models is None:
            snapshots = self._fetch(progress)
            progress("Loading the models", 0)
            return self._load(snapshots)
        return self._models

    def start(self, console: Console | None, warm: Callable[[Snapshots], bool]) -> None:
        """Gets the files in the background, and loads them too if `warm` says so."""
        self.console, self._warm = console, warm
        self._keep_running()

    def wait(self, seconds: float) -> T | None:
        """The models, or None if they are downloading, have failed, or take longer than that."""
        with self._changed:
            self._wanted = True
            self._keep_running()
            self._changed.notify_all()
            settled = (Stage.READY, Stage.DOWNLOADING, Stage.FAILED)
            self._changed.wait_for(lambda: self.status.stage in settled, seconds)
            return self._models

    def retry(self) -> None:
        """After a failure, try again now and not after the pause."""
        with self._changed:
            if self.status.stage is Stage.FAILED:
                self._set(Status(Stage.CHECKING))

    def leave_device(self, error: Exception) -> None:
        """For a card that fails at work: the models are loaded again, on the CPU."""
        from paraphrase_engine.inference.devices import fall_back

        with self._changed:
            if self.status.device not in ("", "cpu"):
                self._fallback = fall_back(self.status.device, error)
                self._models = self._thread = None
                self._set(Status(Stage.CHECKING))
                self.wait(0)

    def _set(self, status: Status) -> None:
        with self._changed:
            self.status = status
            self._changed.notify_all()

    def _fetch(self, progress: Progress) -> Snapshots:
        from paraphrase_engine.inference.downloads import fetch_snapshot

        def fetch(address: str) -> Snapshot:
            def report(stage: str, done: float) -> None:
                self._set(Status(Stage.DOWNLOADING, address, int(100 * done)))
                progress(stage, done)

            return fetch_snapshot(address, report)

        return {role: fetch(address) for role, address in self.addresses.items()}

    @lasting_objects()
    def _load(self, snapshots: Snapshots) -> T:
        self._set(Status(Stage.LOADING))
        from paraphrase_engine.inference.devices import choose_backend, fall_back

        backend = self._fallback or choose_backend(self._device)
        if backend.note:
            _free_the_card()
        try:
            self._models = self._build(snapshots, backend)
        except RuntimeError as error:
            if backend.is_cpu:
                raise
            self._fallback = fall_back(backend.device, error)
        else:
            self._set(Status(Stage.READY, backend.note, device=str(backend.device)))
            return self._models
        # Outside the handler, whose traceback holds the half-built models.
        return self._load(snapshots)

    def _keep_running(self) -> None:
        with self._changed:
            if self._thread is None and self._models is None:
                # A daemon, so that Ctrl+C does not wait for it.
                self._thread = threading.Thread(target=self._keep_trying, daemon=True)
                self._thread.start()

    def _try(self) -> None:
        if self.console:
            with self.console() as progress:
                snapshots = self._fetch(progress)
        else:
            snapshots = snapshots_of(self.addresses)
        with self._changed:
            if not (self._wanted or self._warm(snapshots)):
                self._set(Status(Stage.DOWNLOADED))
                self._changed.wait_for(lambda: self._wanted)
        self._load(snapshots)

    def _keep_trying(self) -> None:
        pause, told = FIRST_PAUSE_SECONDS, ""
        while True:
            try:
                return self._try()
            except Exception as error:
                expected = isinstance(error, InputError)
                note = str(error) if expected else f"Loading failed with {type(error).__name__}."
                if note != told:
                    logger.warning("%s Prefer will try again.", note, exc_info=not expected)
            self._set(Status(Stage.FAILED, told := note))
            with self._changed:
                self._changed.wait_for(lambda: self.status.stage is not Stage.FAILED, pause)
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)


def _free_the_card() -> None:
    import torch

    gc.unfreeze()
    gc.collect()
    # A card that has failed may refuse this too.
    with suppress(RuntimeError):
        torch.cuda.empty_cache()


def load_model(
    address: str, build: Callable[[Path, "Backend"], T], progress: Progress, device: str = "cpu"
) -> T:
    """One model, for a command."""
    return Loader({"": address}, lambda got, on: build(got[""].folder, on), device).load(progress)

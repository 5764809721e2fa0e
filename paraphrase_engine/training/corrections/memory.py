"""The models' outputs, kept on disk, so that a run resumes and fitting again is cheap."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from paraphrase_engine.corrections import redrafter
from paraphrase_engine.corrections.detector import Reader
from paraphrase_engine.corrections.redrafter import Brief, Redraft, Redrafter
from paraphrase_engine.english.spans import TOKEN
from paraphrase_engine.errors import InputError
from paraphrase_engine.progress import Progress
from paraphrase_engine.training.corrections.texts import digest

_PER_FILE, _BATCH = 480, 16


def states_of(
    reader: Reader, texts: Sequence[str], folder: Path, model: str, progress: Progress
) -> list[Tensor]:
    found: list[Tensor] = []
    for start in range(0, len(texts), _PER_FILE):
        progress("Reading sentences", start / len(texts))
        some = texts[start : start + _PER_FILE]
        path = folder / f"states-{digest(repr((model, some)))[:16]}.safetensors"
        if not path.exists():
            batches = (reader.states(some[n : n + _BATCH]) for n in range(0, len(some), _BATCH))
            states = torch.cat([each for batch in batches for each in batch]).half()
            save_file({"states": states}, folder / "part")
            (folder / "part").replace(path)
        found += load_file(path)["states"].split([len(TOKEN.findall(text)) for text in some])
    return found


class RememberingRedrafter(Redrafter):
    def __init__(self, inner: Redrafter, folder: Path, model: str) -> None:
        vars(self).update(vars(inner))
        asked = digest(repr((model, redrafter.INSTRUCTION, redrafter.EXAMPLES)))
        self._path = folder / f"redrafts-{asked[:16]}.jsonl"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._path.touch()
        except OSError as error:
            raise InputError(f"Cannot write to {folder}: {error.strerror}.") from error
        # What follows the last line end is a line that a killed run left unfinished.
        *lines, _ = self._path.read_bytes().split(b"\n")
        self._size = sum(map(len, lines)) + len(lines)
        self._known = dict(map(json.loads, lines))

    def redraft(
        self, briefs: Iterable[Brief], wanted: Callable[[], bool] = lambda: True
    ) -> Iterator[tuple[int, Redraft | None]]:
        new: list[tuple[int, Brief]] = []
        for number, brief in enumerate(briefs):
            if repr(brief) not in self._known:
                new.append((number, brief))
            elif stored := self._known[repr(brief)]:
                yield number, Redraft(stored[0], stored[1], list(map(dict, stored[2])))
            else:
                yield number, None
        for place, made in super().redraft([brief for _, brief in new], wanted):
            number, brief = new[place]
            choices = [list(each.items()) for each in made.choices] if made else None
            self._keep(repr(brief), [made.source, made.tokens, choices] if made else None)
            yield number, made

    def _keep(self, brief: str, stored: list | None) -> None:
        self._known[brief] = stored
        with self._path.open("ab") as file:
            file.truncate(self._size)
            self._size += file.write(json.dumps([brief, stored]).encode() + b"\n")

"""Fits all the weights for corrections, in order: the detector, and then the gates on top of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from paraphrase_engine.corrections.corrector import opinions, propose
from paraphrase_engine.corrections.detector import Detector, Head, Reader
from paraphrase_engine.corrections.edits import Source
from paraphrase_engine.corrections.models import load_redrafter
from paraphrase_engine.corrections.redrafter import Redrafter
from paraphrase_engine.corrections.screen import Screen
from paraphrase_engine.corrections.signals import Proposal
from paraphrase_engine.corrections.weights import Weights
from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.devices import Backend
from paraphrase_engine.inference.networks.bert import Bert
from paraphrase_engine.inference.snapshots import Snapshot
from paraphrase_engine.lines import read_lines
from paraphrase_engine.progress import Progress
from paraphrase_engine.training.corrections.gates import Example, fit_gates
from paraphrase_engine.training.corrections.head import fit_head, labels
from paraphrase_engine.training.corrections.lessons import Lessons
from paraphrase_engine.training.corrections.memory import RememberingRedrafter, states_of
from paraphrase_engine.training.corrections.verdicts import OWN_SENTENCES, edit_hash, sentence_hash


@dataclass(frozen=True)
class Trainer:
    reader: Reader
    # The digest of the reader's model.
    model: str
    redrafter: Redrafter
    cache: Path
    progress: Progress

    @classmethod
    def load(
        cls, snapshots: Mapping[str, Snapshot], backend: Backend, cache: Path, progress: Progress
    ) -> "Trainer":
        reader, backbone = snapshots["reader"], snapshots["backbone"]
        redrafter = RememberingRedrafter(load_redrafter(backbone, backend), cache, backbone.digest)
        return cls(Reader(Bert(reader.folder, backend)), reader.digest, redrafter, cache, progress)

    def train(
        self, lessons: Lessons, learners: Sequence[str], verdicts: Mapping[str, set[str]]
    ) -> Weights:
        """`learners` are sentences that may have verdicts, beside the lessons' marked ones."""
        own = (line for _, line in read_lines(OWN_SENTENCES))
        sentences = dict.fromkeys([*(each.text for each in lessons.marked), *learners, *own])
        judged = [each for each in sentences if sentence_hash(each) in verdicts]
        if not judged or not lessons.for_the_gates():
            raise InputError("The files need clean sentences, and sentences that have verdicts.")
        head = self.head(lessons)
        detector = Detector(self.reader, head)
        quick, full = fit_gates(
            list(self.corrupted(detector, lessons)), list(self.judged(detector, judged, verdicts))
        )
        return Weights(head, quick, full, self.model)

    def head(self, lessons: Lessons) -> Head:
        examples = lessons.for_the_detector()
        texts = [each.text for each in examples]
        states = states_of(self.reader, texts, self.cache, self.model, self.progress)
        return fit_head(states, list(map(labels, examples)), self.progress)

    def corrupted(self, detector: Detector, lessons: Lessons) -> Iterator[Example]:
        examples = lessons.for_the_gates()
        for number, example in enumerate(examples):
            self.progress("Mending corrupted sentences", number / len(examples))
            for each in propose(detector, Screen(Source.of(example.text)), None):
                yield Example(each.signals, each.edit in example.mends)

    def judged(
        self, detector: Detector, sentences: Sequence[str], verdicts: Mapping[str, set[str]]
    ) -> Iterator[Example]:
        sources = list(map(Source.of, sentences))
        found: dict[int, list[Proposal]] = {}
        for done, (number, opinion) in enumerate(opinions(self.redrafter, detector, sources)):
            self.progress("Correcting learners' sentences", done / len(sources))
            found[number] = propose(detector, Screen(sources[number]), opinion) if opinion else []
        for number, sentence in enumerate(sentences):
            for each in found[number]:
                right = verdicts[sentence_hash(sentence)]
                yield Example(each.signals, edit_hash(each.edit) in right)

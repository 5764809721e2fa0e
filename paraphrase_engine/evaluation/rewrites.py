"""Measures sentence rewriters on learners' sentences, with a separate model as the judge."""

import json
import random
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from statistics import mean, median

import torch
from tqdm import tqdm
from transformers import AutoModelForCausalLM, AutoTokenizer

from paraphrase_engine.english.bleu import overlap
from paraphrase_engine.errors import InputError
from paraphrase_engine.evaluation.readings import reading_hash
from paraphrase_engine.inference.entailment import Entailment
from paraphrase_engine.lines import read_lines
from paraphrase_engine.sentences.changes import Rewrite
from paraphrase_engine.sentences.drafts.drafter import KeepDrafter
from paraphrase_engine.sentences.rewriter import Rewriter

JUDGE = "facebook/bart-large-mnli"
BASELINE = "HuggingFaceTB/SmolLM2-360M-Instruct"
WORDS = range(10, 31)
MOST_OVERLAP = 60
HEADINGS = (
    "With a rewrite", "First usable", "Unmarked usable", "Faithful", "1+ useful", "Self-BLEU",
    "Gate: one-hop", "Gate: two-hop", "First (s)", "All (s)", "CPU (s)",
)  # fmt: skip
# The baseline has a prompt of its own, so that its time stays a fixed yardstick.
_BASELINE_PROMPT = (
    ("system", "You paraphrase sentences. Say exactly the same thing in different words, in clear "
        "and correct English. Add nothing and leave nothing out."),
    ("user", "Paraphrase: Many people think that living in a big city is more convenient because "
        "there are a lot of shops."),
    ("assistant", "Because shops are plentiful, many people believe that life in a large city is "
        "more convenient."),
    ("user", "Paraphrase: If we want to keep healthy, we should do exercise and it may also makes "
        "us happy."),
    ("assistant", "We should exercise in order to stay healthy, and doing so may also bring us "
        "happiness."),
)  # fmt: skip

System = Callable[[str], Iterable[Rewrite]]


@dataclass(frozen=True)
class Trial:
    sentence: str
    rewrites: list[str]
    doubtful: list[bool]
    faithful: list[bool]
    gate_counts: list[int]
    first_seconds: float
    seconds: float
    cpu_seconds: float

    @property
    def overlaps(self) -> list[float]:
        return [overlap(rewrite, [self.sentence]) for rewrite in self.rewrites]

    @property
    def useful(self) -> int:
        return sum(
            f and o <= MOST_OVERLAP for f, o in zip(self.faithful, self.overlaps, strict=True)
        )


def learner_sentences(path: Path, count: int) -> list[str]:
    """A seeded sample, of which a smaller one is the beginning."""
    try:
        texts = {json.loads(line)["text"] for _, line in read_lines(path)}
        fitting = sorted(text for text in texts if len(text.split()) in WORDS)
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(f'Each line of {path.name} must be JSON with a "text".') from None
    if not fitting:
        raise InputError(f"{path.name} has no sentence of {WORDS[0]} to {WORDS[-1]} words.")
    random.Random(0).shuffle(fitting)
    return fitting[:count]


def prompted_baseline(folder: Path, precision: str) -> System:
    """Three samples from plain transformers, with two examples in the prompt and no guard."""
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=precision)

    def rewrite(sentence: str) -> Iterator[Rewrite]:
        torch.manual_seed(0)
        turns = (*_BASELINE_PROMPT, ("user", f"Paraphrase: {sentence}"))
        chat = [{"role": role, "content": content} for role, content in turns]
        prompt = tokenizer.apply_chat_template(
            chat, add_generation_prompt=True, return_tensors="pt"
        )
        outputs = model.generate(
            **prompt, do_sample=True, temperature=0.7, top_p=0.9, num_return_sequences=3,
            max_new_tokens=64,
        )  # fmt: skip
        for output in outputs[:, prompt["input_ids"].shape[1] :]:
            yield Rewrite(tokenizer.decode(output, skip_special_tokens=True).strip(), (), ())

    return rewrite


def without_graph(rewriter: Rewriter) -> Rewriter:
    """The same backbone, steering and guard, with neither the graph nor the gate."""
    if not isinstance(rewriter.drafter, KeepDrafter):
        return replace(rewriter, layers=None)
    return replace(rewriter, drafter=replace(rewriter.drafter, layers=None), layers=None)


def _try(system: System, sentence: str, judge: Entailment) -> Trial:
    started, cpu_started = time.perf_counter(), time.process_time()
    found, moments = [], []
    try:
        # The corrected sentence is no paraphrase.
        for rewrite in (each for each in system(sentence) if not each.corrections):
            found.append(rewrite)
            moments.append(time.perf_counter() - started)
    except InputError:
        pass  # A refused sentence counts as one with no rewrite.
    seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_started
    return Trial(
        sentence,
        [rewrite.text for rewrite in found],
        [rewrite.doubtful for rewrite in found],
        [judge.both_ways(sentence, rewrite.text) > 0.5 for rewrite in found],
        [sum(counts) for counts in zip(*(each.gate_counts for each in found), strict=True)],
        min(moments, default=seconds),
        seconds,
        cpu_seconds,
    )


def run_trials(
    system: System, sentences: Sequence[str], judge: Entailment, record: Path
) -> list[Trial]:
    """Each trial is added to the file `record`, and one that is already there is not run again."""
    record.touch()
    done = {
        trial.sentence: trial for trial in (Trial(**json.loads(x)) for _, x in read_lines(record))
    }
    for sentence in tqdm([each for each in sentences if each not in done], record.stem):
        done[sentence] = _try(system, sentence, judge)
        with record.open("a", encoding="utf-8") as file:
            print(json.dumps(asdict(done[sentence])), file=file)
    return [done[sentence] for sentence in sentences]


def _usable(keys: Iterable[str], readings: Mapping[str, bool]) -> str:
    read = [readings[key] for key in keys if key in readings]
    return f"{mean(read):.0%} of {len(read)} read" if read else "-"


def summarise(trials: Sequence[Trial], readings: Mapping[str, bool]) -> list[str]:
    """One cell for each of HEADINGS. Times are medians."""
    faithful = [each for trial in trials for each in trial.faithful]
    overlaps = [each for trial in trials for each in trial.overlaps]
    unmarked = [
        reading_hash(trial.sentence, text)
        for trial in trials
        for text, doubtful in zip(trial.rewrites, trial.doubtful, strict=True)
        if not doubtful
    ]
    counts = [trial.gate_counts for trial in trials if trial.gate_counts]
    gate = [sum(column) for column in zip(*counts, strict=True)]
    return [
        f"{mean(bool(trial.rewrites) for trial in trials):.0%}",
        _usable((reading_hash(t.sentence, t.rewrites[0]) for t in trials if t.rewrites), readings),
        _usable(unmarked, readings),
        f"{mean(faithful):.1%}" if faithful else "-",
        f"{mean(trial.useful > 0 for trial in trials):.0%}",
        f"{mean(overlaps):.0f}" if overlaps else "-",
        *(f"{gate[source] / sum(gate):.1%}" if any(gate[1:]) else "-" for source in (1, 2)),
        f"{median(trial.first_seconds for trial in trials):.1f}",
        f"{median(trial.seconds for trial in trials):.1f}",
        f"{median(trial.cpu_seconds for trial in trials):.1f}",
    ]

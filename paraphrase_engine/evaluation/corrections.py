"""Measures corrections: of whole sentences, and as the first row of a look-up."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from nltk.tokenize import TreebankWordTokenizer
from rapidfuzz.distance import Levenshtein

from paraphrase_engine.corrections.answers import Correction, corrected
from paraphrase_engine.corrections.corrector import Corrector
from paraphrase_engine.english.sentences import sentence_spans
from paraphrase_engine.english.spans import WORD, Span, phrase_key, plain
from paraphrase_engine.errors import InputError
from paraphrase_engine.evaluation.gleu import gleu
from paraphrase_engine.evaluation.phrase_measures import top
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.lines import read_lines
from paraphrase_engine.phrases.answers import Answer, Suggestion
from paraphrase_engine.phrases.suggester import Suggester
from paraphrase_engine.progress import Progress
from paraphrase_engine.training.phrases.benchmark_files import Item

# So many of the people who corrected a sentence must have left it alone for it to count as correct.
AGREED = 3

Measures = dict[str, float]


@dataclass(frozen=True)
class Corrected:
    """A sentence, and what each person made of it. With no people, it is known to be correct."""

    text: str
    by_people: tuple[str, ...] = ()

    @property
    def is_correct(self) -> bool:
        unchanged = sum(tokens(each) == tokens(self.text) for each in self.by_people)
        return unchanged >= AGREED or not self.by_people


def tokens(text: str) -> list[str]:
    return TreebankWordTokenizer().tokenize(plain(text))


def read_corrected(path: Path, limit: int | None = None) -> list[Corrected]:
    items = []
    for number, line in read_lines(path):
        try:
            fields = json.loads(line)
            item = Corrected(fields["text"], tuple(fields.get("corrections", ())))
            "".join([item.text, *item.by_people])
        except (ValueError, KeyError, TypeError, RecursionError):
            raise InputError(f'{path}, line {number}: it needs JSON with a "text".') from None
        items.append(item)
    kept = min(limit or len(items), len(items))
    return [items[n * len(items) // kept] for n in range(kept)]


def _share(verdicts: Iterable[bool]) -> float:
    counted = list(verdicts)
    return 100 * sum(counted) / max(len(counted), 1)


def also_made(item: Corrected, correction: Correction) -> bool:
    """Whether, made alone, it brings the sentence nearer to some person's."""
    before, after = tokens(item.text), tokens(corrected(item.text, [correction]))
    return any(
        Levenshtein.distance(after, theirs) < Levenshtein.distance(before, theirs)
        for theirs in map(tokens, item.by_people)
    )


def changes_a_word(text: str, correction: Correction) -> bool:
    return WORD.findall(correction.span.of(text)) != WORD.findall(correction.replacement)


def check_each(
    corrector: Corrector, library: Library, texts: Sequence[str], progress: Progress
) -> list[list[Correction]]:
    """As `check_text` on each, but with several sentences to a step of the backbone."""
    spans = [(n, span) for n, text in enumerate(texts) for span in sentence_spans(text)]
    found: list[list[Correction]] = [[] for _ in texts]
    results = corrector.check([span.of(texts[n]) for n, span in spans], library)
    for done, (place, corrections) in enumerate(results):
        progress("Checking sentences", done / len(spans))
        number, span = spans[place]
        found[number] += [each.moved(span.start) for each in corrections]
    return found


def of_sentences(items: Sequence[Corrected], found: Sequence[Sequence[Correction]]) -> Measures:
    pairs, measures = list(zip(items, found, strict=True)), {}
    if learners := [(item, its) for item, its in pairs if item.by_people]:
        sources = [tokens(item.text) for item, _ in learners]
        outputs = [tokens(corrected(item.text, its)) for item, its in learners]
        references = [list(map(tokens, item.by_people)) for item, _ in learners]
        edits = [(item, each) for item, its in learners for each in its]
        measures = {
            f"GLEU of {len(learners)} sentences, unchanged": gleu(sources, sources, references),
            "GLEU, corrected": gleu(sources, outputs, references),
            "Edits for each 100 sentences": 100 * len(edits) / len(learners),
            "Edits that a person also made": _share(also_made(*each) for each in edits),
        }
    if correct := [(item, its) for item, its in pairs if item.is_correct]:
        measures[f"Correct sentences ({len(correct)}) with a word marked"] = _share(
            any(changes_a_word(item.text, each) for each in its) for item, its in correct
        )
    return measures


def puts_gold_in_place(item: Item, span: Span, replacement: str) -> bool:
    """An edit that reaches outside the span counts only if it changes no word there."""

    def result(at: Span, words: str) -> str:
        return phrase_key(f"{item.text[: at.start]}{words}{item.text[at.end :]}")

    return result(span, replacement) in {result(item.span, answer) for answer in item.gold}


@dataclass(frozen=True)
class Panel:
    """What the editor shows for a selection. It remembers, since correctors mostly agree."""

    suggester: Suggester
    progress: Progress
    _answers: dict[tuple, Answer] = field(default_factory=dict)

    def _listed(self, item: Item, correction: Correction | None) -> Sequence[Suggestion]:
        key = (item.text, item.span, correction and (correction.span, correction.replacement))
        if key not in self._answers:
            self._answers[key] = self.suggester.suggest(
                item.text, item.span.start, item.span.end, correction=correction
            )
        return self._answers[key].suggestions

    def _corrections(
        self, corrector: Corrector, name: str, items: Sequence[Item]
    ) -> Iterator[tuple[Item, Correction | None]]:
        for done, item in enumerate(items):
            self.progress(f"Measuring {name}", done / len(items))
            start, end = item.span.start, item.span.end
            yield item, corrector.at(item.text, start, end, self.suggester.library)

    def of_mistakes(self, corrector: Corrector, name: str, items: Sequence[Item]) -> Measures:
        offered, hits = [], []
        for item, correction in self._corrections(corrector, name, items):
            first = correction or next(iter(self._listed(item, None)), None)
            offered.append(correction is not None)
            hits.append(bool(first and puts_gold_in_place(item, first.span, first.replacement)))
        return {
            f"{name} ({len(items)}): a correction is offered": _share(offered),
            f"{name}: a person's correction in the first row": _share(hits),
        }

    def of_paraphrases(self, corrector: Corrector, name: str, items: Sequence[Item]) -> Measures:
        """A look-up without a correction is unchanged, so only the others are made, both ways."""
        changed = [pair for pair in self._corrections(corrector, name, items) if pair[1]]
        share, some = len(changed) / len(items), [item for item, _ in changed]
        before, after = (
            [
                [each.text for each in self._listed(item, its if on else None)]
                for item, its in changed
            ]
            for on in (False, True)
        )
        measures = {f"{name} ({len(items)}): a correction is offered": 100 * share}
        for k in (1, 5):
            gain = top(k, some, after) - top(k, some, before) if changed else 0
            measures[f"{name}: change in top-{k} below the correction"] = 100 * share * gain
        return measures

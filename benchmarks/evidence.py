"""How many suggested words have an example, what evidence costs, and a sheet for reading it.

python -m benchmarks.evidence QUESTIONS.jsonl [--spans N] [--language xx] [--sheet FILE.tsv]

It takes the spans of one word, and uses the library in PREFER_DATA_DIR.
Times are CPU times.
"""

import argparse
import os
import random
import statistics
import time
from pathlib import Path

import django

from paraphrase_engine.english.sentences import sentence_around
from paraphrase_engine.english.spans import Span
from paraphrase_engine.phrases.answers import Method
from paraphrase_engine.phrases.evidence.usage import gather_evidence
from paraphrase_engine.phrases.evidence.wording import Wording
from paraphrase_engine.phrases.questions import parse_question


def measure(questions: list[tuple[str, Span]], language: str) -> list[str]:
    """Returns a row for each unmarked single word among a span's first three suggestions."""
    from prefer_web.library.correctors import quick_corrector
    from prefer_web.library.suggesters import prepared_suggester
    from prefer_web.writing.answers import glances

    suggester, corrector = prepared_suggester(Method.CONTEXT), quick_corrector()
    reader = corrector.reader if corrector else None
    rows, found, listing, opening = [], [], [], []
    for text, span in questions:
        answer = suggester.suggest(text, span.start, span.end)
        started = time.process_time()
        glances(text, answer, language)
        listing.append(time.process_time() - started)
        around, own = sentence_around(text, span), answer.selection.of(text)
        others = tuple(each.text for each in answer.suggestions)
        for each in answer.suggestions[:3]:
            if each.doubtful or " " in each.text:
                continue
            before, after = text[around.start : each.span.start], text[each.span.end : around.end]
            wording, started = Wording(each.text, before, after, own, others), time.process_time()
            found.append(gather_evidence(suggester.library, wording, language, reader))
            opening.append(time.process_time() - started)
            glance, examples = found[-1].glance, [e.text for e in found[-1].examples]
            sentence = f"{wording.sides[0]}[{own}]{wording.sides[1]}"
            cells = [sentence, each.text, glance.meaning, " ".join(glance.translations), *examples]
            rows.append("\t".join(cells))
    print(f"{len(found)} words for {len(questions)} spans")
    print(f"with an example: {statistics.mean(bool(each.examples) for each in found):.1%}")
    for name in ("meaning", "translations", "register"):
        print(f"with {name}: {statistics.mean(bool(getattr(e.glance, name)) for e in found):.1%}")
    print(f"all rows of a look-up: median {1000 * statistics.median(listing):.0f} ms")
    print(f"opening a row: median {1000 * statistics.median(opening):.0f} ms")
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", type=Path)
    parser.add_argument("--spans", type=int, default=80)
    parser.add_argument("--language", default="zh-hans")
    parser.add_argument("--sheet", type=Path)
    options = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "prefer_web.settings")
    django.setup()
    questions = map(parse_question, options.questions.read_text(encoding="utf-8").splitlines())
    words = [(text, span) for text, span, _ in questions if " " not in span.of(text)]
    rows = measure(random.Random(0).sample(words, min(options.spans, len(words))), options.language)
    if options.sheet:
        options.sheet.write_text("\n".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main()

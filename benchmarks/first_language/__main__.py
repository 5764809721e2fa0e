"""How often a first-language look-up has a fitting answer, with this installation's library.

    python -m benchmarks.first_language [FILE] [--misses]

A case is a line of: the language, a sentence with [the word], and the answers parted by bars.
"""

import argparse
import os
import statistics
import time
from collections import defaultdict
from pathlib import Path

import django


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=Path(__file__).with_name("cases.tsv"))
    parser.add_argument("--misses", action="store_true", help="print each case not answered first")
    options = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "prefer_web.settings")
    django.setup()
    from paraphrase_engine.phrases.answers import Method
    from paraphrase_engine.word_choice.first_language import english_for
    from prefer_web.library.suggesters import prepared_suggester
    from prefer_web.library.word_choice import fit_of

    suggester = prepared_suggester(Method.CONTEXT)
    results, times = defaultdict(list), []
    for line in options.file.read_text(encoding="utf-8").splitlines():
        language, marked, answers = line.split("\t")
        text, start, end = marked.replace("[", "").replace("]", ""), *map(marked.index, "[]")
        started = time.process_time()
        answer = english_for(suggester.library, fit_of(suggester), text, start, end - 1, language)
        times.append(time.process_time() - started)
        shown = [each.text for each in answer.suggestions] if answer else []
        fits = [each in answers.split("|") for each in shown]
        for group in (language[:2], "all"):
            results[group].append((any(fits[:1]), any(fits[:3]), bool(shown)))
        if options.misses and not any(fits[:1]):
            print(f"{marked}  ->  {', '.join(shown) if answer else '(read as English)'}")
    for group, rows in sorted(results.items(), key=lambda pair: pair[0] == "all"):
        first, three, answered = map(sum, zip(*rows, strict=True))
        print(f"{group}: {len(rows)} cases, {answered} answered, first {first}, top three {three}")
    print(f"Median CPU time: {1000 * statistics.median(times):.0f} ms")


if __name__ == "__main__":
    main()

"""The time of a word search, with this installation's library.

    python -m benchmarks.word_search

Add a large English text first, with `library add`.
"""

import os
import statistics
import time

import django

QUERIES = """
* research | depend on/of | discuss ?about | interested * | make/do a decision | a * role |
* a decision | heavy/strong rain | good * | listen ?to | * knowledge | in/on/at the weekend |
the * of | * attention to | take * account | pay attention to/on | * an important role |
responsible for/of | different from/than/to | emphasise ?on | * the problem | a * of people |
on/in the other hand | * progress | highly/very recommended | reason for/of | go ?to home |
* the | despite ?of | have a * effect on
"""
# The query is in brackets.
SENTENCES = """
Last year we [* research] on whales.
It depends [on/of] the weather.
We [discussed ?about] the plan in class.
She is married [*] a doctor.
I arrived [in/at/to] London yesterday.
There was a [*] rain last night.
Students should [*] attention to their teachers.
The government must [*] this problem soon.
This has a [big/large/strong] effect on children.
I am responsible [*] the whole project.
"""


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "prefer_web.settings")
    django.setup()
    from paraphrase_engine.phrases.answers import Method
    from paraphrase_engine.word_choice.search import search
    from prefer_web.library.suggesters import prepared_suggester
    from prefer_web.library.word_choice import fit_of

    suggester = prepared_suggester(Method.CONTEXT)
    library, fit = suggester.library, fit_of(suggester)
    print(f"{sum(each.description.counts['examples'] for each in library.counted):,} sentences")
    kinds = {
        "Alone": [f"[{query.strip()}]" for query in QUERIES.split("|")],
        "In a sentence": SENTENCES.strip().splitlines(),
    }
    for kind, cases in kinds.items():
        times = []
        for case in cases:
            text = case.replace("[", "").replace("]", "")
            started = time.process_time(), time.perf_counter()
            search(library, fit, text, case.index("["), case.index("]") - 1)
            times.append((time.process_time() - started[0], time.perf_counter() - started[1]))
        cpu, wall = ([1000 * each for each in column] for column in zip(*times, strict=True))
        print(
            f"{kind}, {len(cases)} queries: median {statistics.median(wall):.0f} ms, "
            f"of CPU {statistics.median(cpu):.0f} ms; slowest, of CPU {max(cpu):.0f} ms"
        )


if __name__ == "__main__":
    main()

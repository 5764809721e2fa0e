"""An invented English-Spanish corpus, in which known phrases share their translations."""

import random

SUBJECTS = {
    "the teacher": "el maestro",
    "my brother": "mi hermano",
    "our neighbour": "nuestro vecino",
    "she": "ella",
}
VERBS = {"bought": "compró", "purchased": "compró", "sold": "vendió", "painted": "pintó"}
ADJECTIVES = {"big": "grande", "large": "grande", "new": "nueva", "cheap": "barata"}
NOUNS = {"house": "casa", "table": "mesa", "chair": "silla", "door": "puerta"}
TIMES = {"yesterday": "ayer", "today": "hoy", "last week": "la semana pasada"}


def sentence_pairs(count):
    draw = random.Random(0)
    pairs = []
    for _ in range(count):
        tables = (SUBJECTS, VERBS, ADJECTIVES, NOUNS, TIMES)
        english, spanish = zip(*(draw.choice(list(t.items())) for t in tables), strict=True)
        pairs.append(
            (
                "{} {} a {} {} {}.".format(*english).capitalize(),
                "{0} {1} una {3} {2} {4}.".format(*spanish).capitalize(),
            )
        )
    return pairs


def corpus_tsv(count):
    return "".join(f"{english}\t{spanish}\n" for english, spanish in sentence_pairs(count))

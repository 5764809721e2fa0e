"""Small library sources made from Python values."""

from paraphrase_engine.library.builds.starter import STARTER
from paraphrase_engine.library.builds.writer import writing
from paraphrase_engine.library.records import Description, Sense


def sense(part_of_speech, *synonyms, count=1, definition="", id="", examples=(), **related):
    """sense("adjective", "large", antonym=["small"])"""
    return Sense(part_of_speech, definition, count, synonyms, related, id, tuple(examples))


def add_source(
    store,
    name="small",
    *,
    paraphrases=None,
    translations=None,
    examples=None,
    senses=None,
    edges=None,
    language="",
    enable=True,
    format="test",
    meanings=None,
    sense_words=None,
    **described,
):
    """Publish a version of a source and return its number. Phrases are keys.

    paraphrases   {"big": {"large": 0.4}}
    translations  {"zh-hans": {"big": ["大"]}}
    examples      ["A big dog."] or [("A big dog.", citation, translation into `language`)]
    senses        {"big": [sense("adjective", "large")]}
    edges         [("dog", "IsA", "animal")]
    meanings      {"大": {"big": 1, "to grow": 0.5}}, of words of `language`
    sense_words   {"01382086-a": ["grande"]}, likewise
    described     register="news", edition=2
    """
    with store.workspace() as folder:
        with writing(folder) as writer:
            if paraphrases:
                writer.add_paraphrases(
                    (v, u, w) for v, weights in paraphrases.items() for u, w in weights.items()
                )
            if translations:
                writer.add_translations(
                    (code, key, text, 1 / rank)
                    for code, table in translations.items()
                    for key, texts in table.items()
                    for rank, text in enumerate(texts, 1)
                )
            if examples:
                writer.add_examples((e, "", "") if isinstance(e, str) else e for e in examples)
            if senses:
                writer.add_senses(senses)
            if edges:
                writer.add_edges((*edge, 1.0) for edge in edges)
            if meanings:
                writer.add_meanings(
                    (language, word, key, weight)
                    for word, keys in meanings.items()
                    for key, weight in keys.items()
                )
            if sense_words:
                pairs = ((id, word) for id, words in sense_words.items() for word in words)
                writer.add_sense_words(language, pairs)
            languages = tuple(dict.fromkeys(filter(None, [language, *(translations or {})])))
            writer.finish(
                Description(name.title(), format, "CC0", "The tests", languages, **described)
            )
        return store.publish(name, writer.path, enable=enable)


def skip_starter(store):
    """Leave the library as if an admin had removed the starter sources, so none gets built."""
    for name in STARTER:
        store.decline(name)

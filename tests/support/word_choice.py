"""Dictionaries and invented sentences, for first-language look-ups and word search."""

from tests.support.library import add_source, sense


def build_word_library(store):
    senses = {
        "bank": [sense("noun", count=20, id="00000001-n")],
        "bench": [sense("noun", count=5, id="00000002-n")],
        "apple": [sense("noun", count=5, id="00000003-n")],
        "bread": [sense("noun", count=5, id="00000004-n")],
        "forget": [sense("verb", count=9, id="00000005-v")],
        "research": [sense("noun", count=30)],
    }
    add_source(store, "senses", senses=senses, paraphrases={"forget": {"overlook": 0.1}})
    spanish = {
        "00000001-n": ["banco"],
        "00000002-n": ["banco"],
        "00000003-n": ["manzana"],
        "00000004-n": ["pan"],
        "00000005-v": ["olvidar"],
    }
    add_source(store, "spanish", sense_words=spanish, language="es")
    add_source(store, "japanese", sense_words={"00000005-v": ["忘れる"]}, language="ja")
    add_source(store, "arabic", sense_words={"00000003-n": ["تفاحة"]}, language="ar")
    chinese = {"討論": {"to discuss": 1, "discussion": 0.5}, "依賴": {"to depend on": 1}}
    add_source(store, "chinese", meanings=chinese, language="zh-hant")
    sentences = [
        "We depend on the rain.",
        "It depends on the day.",
        "That depends, of course, on you.",
        "They conduct research on sleep.",
        "She conducted research in a school.",
        "They conduct research on guns.",
        "This is medical research.",
        "We discuss the news every day.",
        "They discussed it at once.",
        "We discussed about ten ideas.",
    ]
    add_source(store, "sentences", examples=sentences)
    add_source(store, "speeches", examples=["We all depend on this."], register="speech")

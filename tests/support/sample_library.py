"""The small library that the shared phrases worker serves. Its sentences are invented."""

from tests.support.library import add_source, sense, skip_starter


def build_sample_library(store):
    skip_starter(store)
    add_source(
        store,
        "sample",
        paraphrases={
            "important": {"crucial": 0.7, "essential": 0.1, "vital": 0.08},
            "crucial": {"important": 0.5},
            "big": {"large": 0.5, "huge": 0.02},
            "find": {"discover": 0.5},
            "john": {"jack": 0.5},
            "play an important role": {"play a key role": 0.5, "play a vital role": 0.2},
            "play a vital role": {"play a key role": 0.6},
        },
        translations={
            "zh-hans": {"crucial": ["关键"], "play a key role": ["起关键作用"]},
            "zh-hant": {"crucial": ["關鍵"], "play a key role": ["起關鍵作用"]},
        },
        examples=[
            ("Teachers play a key role in helping children to read.", "Invented, page 1", ""),
            ("Rain played a key role in ending the match.", "Invented, page 2", ""),
            ("Sleep is crucial to <b>health</b>.", "Invented, page 3", ""),
        ],
        senses={
            "important": [sense("adjective", "crucial", "essential")],
            "big": [sense("adjective", "large", "huge")],
        },
    )

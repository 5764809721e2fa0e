"""A worker that is told only a part of an essay answers as if it had read all of it."""

from dataclasses import asdict

import pytest
from django.conf import settings

from paraphrase_engine.english.spans import word_spans
from paraphrase_engine.library.store import Store
from paraphrase_engine.phrases import marks
from paraphrase_engine.phrases.suggester import Suggester
from prefer_web.writing.lookups import Reply, ask_about, ask_where_to_look
from tests.support.sample_library import build_sample_library

SAMPLE = (settings.FIXTURES_DIR / "sample-essay.txt").read_text(encoding="utf-8")
ODD = (
    "👍🏿 It’s mine. Dr. Ito has an important dog, e.g. a big one.  \n\n"
    "THE BIG DAY\nThis line was wrapped by hand and it goes on to tell us about an\n"
    "important zonk that is big. " + "and it is big so we find more " * 40
)


@pytest.fixture(scope="module")
def suggester(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("library"))
    build_sample_library(store)
    return Suggester(store.current())


def test_look_ups(suggester):
    def ask(*question):
        return asdict(suggester.suggest(*question))

    spans = word_spans(ODD)
    replies = [ask_about(ODD, span.start, span.end, ask) for span in spans[:45] + spans[45::15]]
    for reply in replies:
        assert reply == Reply.read(ODD, ask(ODD, reply.selection.start, reply.selection.end))
    assert any(reply.offers for reply in replies) and any(reply.nearby for reply in replies)


@pytest.mark.parametrize(
    "text",
    [(SAMPLE + ODD + "so important ") * 6, "It is big. " + "- " * 6000 + "important " * 3],
    ids=["long", "gap"],
)
def test_places_to_look(suggester, monkeypatch, text):
    monkeypatch.setattr(marks, "SECONDS_PER_CALL", 1000)
    sent = []

    def whole(text, start):
        return asdict(suggester.where_to_look(text, start))

    def part(text, start):
        return ask_where_to_look(text, start, lambda *asked: sent.append(asked) or whole(*asked))

    def all_marks(read, start=0):
        answer = read(text, start)
        rest = answer["resume_at"]
        return [*answer["marks"], *([] if rest is None else all_marks(read, rest))]

    assert all_marks(part) == all_marks(whole) != []
    assert max(len(each) for each, _ in sent) < len(text) / 2

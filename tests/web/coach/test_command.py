import io
import json
from types import SimpleNamespace

from django.core.management import call_command

from tests.support.coach import COPY, SOURCE


def answers(monkeypatch, *lines):
    given = "\n".join(each if isinstance(each, str) else json.dumps(each) for each in lines)
    monkeypatch.setattr("sys.stdin", SimpleNamespace(buffer=io.BytesIO(given.encode())))
    call_command("coach", "--jsonl", stdout=(output := io.StringIO()))
    return list(map(json.loads, output.getvalue().splitlines()))


def test_each_line_gets_an_answer_or_an_error(monkeypatch, tiny_coach):
    attempt = f"👍🏿 {COPY}"
    *bad, good = answers(
        monkeypatch,
        "not JSON",
        {"source": SOURCE},
        {"source": SOURCE, "attempt": 1},
        {"source": SOURCE, "attempt": "\ud800"},
        {"source": " ", "attempt": COPY},
        {"source": SOURCE, "attempt": "word " * 2001},
        {"source": SOURCE, "attempt": attempt},
    )
    assert [list(each) for each in bad] == [["error"]] * 6
    assert list(good) == ["verdict", "copied", "missing", "added", "ms"]
    assert good["verdict"] == "copied"
    assert good["copied"] == [{"start": attempt.index("students"), "end": len(attempt) - 1}]


def test_the_real_models_find_lost_and_new_ideas(monkeypatch, real_coach):
    source = f"{SOURCE} Many parents oppose a later start."
    attempt = (
        "Puberty moves the inner clock, so young people can't sleep until late. Memory for new "
        "things get better if you have under seven hours of sleep. Coffee prices rose in Brazil."
    )
    swapped = "Adolescents go to sleep late since their internal clocks change in puberty."
    spoilt, close = answers(
        monkeypatch, {"source": source, "attempt": attempt}, {"source": source, "attempt": swapped}
    )
    assert (spoilt["verdict"], close["verdict"], close["copied"]) == ("own", "close", [])
    lost = [(each["kind"], each["text"].split()[0]) for each in spoilt["missing"]]
    assert lost == [("changed", "Students"), ("missing", "Many")]
    assert [each["text"] for each in spoilt["added"]] == ["Coffee prices rose in Brazil"]

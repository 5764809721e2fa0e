from importlib import metadata

import pytest

from prefer_web.studies.treatment.code_digest import code_parts

FILES = {
    "phrases/suggester.py": '''"""Look-ups."""
from paraphrase_engine.english import words
from paraphrase_engine.inference.downloads import fetch

LIMIT: int = 0

def suggest(text: str) -> list:
    from paraphrase_engine.phrases.judge import best

    return best(words.split(text, " "))
''',
    "phrases/judge.py": "def best(found):\n    return found[:1]\n",
    "english/words.py": "import re\nimport wordfreq\n\nsplit = str.split\n",
    "english/rude.txt": "darn\nheck\n",
    "inference/downloads.py": "fetch = 1\n",
    "sentences/rewriter.py": "BEAMS = 4\n",
}


@pytest.fixture
def parts_after(tmp_path):
    """The parts before and after an edit, of two copies in different folders."""

    def parts_of(folder, files):
        for name, text in files.items():
            file = tmp_path / folder / "paraphrase_engine" / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text.encode())
        return code_parts(tmp_path / folder, ["paraphrase_engine.phrases.suggester"])

    def parts_after(name, old, new):
        edited = FILES | {name: FILES.get(name, "").replace(old, new)}
        assert edited != FILES
        return parts_of("checkout", FILES), parts_of("site-packages", edited)

    return parts_after


@pytest.mark.parametrize(
    "edit",
    [
        ("phrases/suggester.py", "= 0", "= 1"),
        ("phrases/suggester.py", "= 0", "= None"),
        ("phrases/suggester.py", '" "', '""'),
        ("phrases/judge.py", ":1", "1:"),
        ("english/words.py", "str.split", "str.rsplit"),
        ("english/rude.txt", "heck", "gosh"),
    ],
)
def test_an_edit_that_can_change_an_answer_changes_it(parts_after, edit):
    before, after = parts_after(*edit)
    assert before["code"] != after["code"]


@pytest.mark.parametrize(
    "edit",
    [
        ("phrases/suggester.py", "Look-ups.", "Phrase look-ups."),
        ("phrases/suggester.py", "= 0", "= (\n    0  # None yet.\n)"),
        ("phrases/suggester.py", "-> list", "-> list[str]"),
        ("phrases/suggester.py", "\n", "\r\n"),
        ("english/rude.txt", "\n", "\r\n"),
        ("english/words.py.orig", "", "Left by an editor."),
        ("inference/downloads.py", "1", "2"),
        ("sentences/rewriter.py", "4", "8"),
    ],
)
def test_an_edit_that_cannot_does_not(parts_after, edit):
    before, after = parts_after(*edit)
    assert before == after
    assert after["packages"] == f"wordfreq {metadata.version('wordfreq')}"

"""The phrasebook's gap-fills, as a file that Anki imports."""

from collections.abc import Iterable

from paraphrase_engine.spreadsheets import write_csv
from prefer_web.practice.exercises import AnyEntry
from prefer_web.practice.gaps import GapFill

# Anki reads these as settings. It would make a card of an ordinary header row.
SETTINGS = [["#separator:Comma"], ["#html:false"]]


def anki_file(entries: Iterable[AnyEntry]) -> bytes:
    """Anki keeps only one of the rows that share a front, so those share a card."""
    backs: dict[str, dict[str, None]] = {}
    for gap in (GapFill.of(entry) for entry in entries if entry.usable):
        cues = " · ".join(filter(None, (gap.synonym, gap.translation, gap.meaning, gap.mended)))
        # A line that starts with # is a comment.
        front = f"{gap.before}{gap.hint}{gap.after}".lstrip("# ") + (cues and f" ({cues})")
        back = " — ".join(dict.fromkeys(filter(None, (gap.answer, gap.sentence, gap.citation))))
        backs.setdefault(front, {})[back] = None
    return write_csv(SETTINGS + [[front, "\n".join(lines)] for front, lines in backs.items()])

"""A class's own list of paraphrases, which its students get as they get the school's."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import transaction
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from paraphrase_engine.library.files import HEAD_BYTES, InputFile
from paraphrase_engine.library.formats.own_list.entries import read_own_list
from paraphrase_engine.library.formats.reader import Reader
from prefer_web.classes.models import MAX_LISTED_CHARACTERS, Classroom, ListedPhrase

MAX_ENTRIES = 5000
MAX_FILE_BYTES = 2**20

Entry = tuple[str, str, float]


def read_list(name: str, content: bytes, code_page: str) -> tuple[list[Entry], list[str]]:
    """The entries, and notes on all that was assumed or left out."""
    if len(content) > MAX_FILE_BYTES:
        raise InputError(_("A class’s list can be 1 MB at most."))
    reader = Reader(code_page)
    with TemporaryDirectory() as folder:
        path = Path(folder, "list")
        path.write_bytes(content)
        file = InputFile(name, path, head=content[:HEAD_BYTES])
        entries = list(islice(read_own_list(reader, file), MAX_ENTRIES + 1))
    if unshown := reader.skipped_count - len(reader.skipped):
        reader.skipped.append(_("More rows left out: %d.") % unshown)
    return entries, [*reader.notes, *reader.skipped]


@transaction.atomic
def add_entries(classroom: Classroom, entries: Iterable[Entry]) -> int:
    """Returns how many were new."""
    classroom.require_current()
    rows = [
        ListedPhrase(classroom=classroom, phrase=phrase, paraphrase=paraphrase, weight=weight)
        for phrase, paraphrase, weight in entries
        if phrase != paraphrase
    ]
    if any(max(len(row.phrase), len(row.paraphrase)) > MAX_LISTED_CHARACTERS for row in rows):
        raise InputError(_("A phrase can have %d characters at most.") % MAX_LISTED_CHARACTERS)
    before = classroom.listed_phrases.count()
    ListedPhrase.objects.bulk_create(rows, ignore_conflicts=True)
    if max(len(rows), after := classroom.listed_phrases.count()) > MAX_ENTRIES:
        raise InputError(_("A class’s list can hold 5,000 paraphrases. Nothing was added."))
    return after - before


def entries_of(class_ids: Collection[int]) -> dict[str, list[str]]:
    """Each phrase's paraphrases, the strongest first."""
    found = defaultdict(list)
    rows = ListedPhrase.objects.filter(classroom__in=class_ids)
    for phrase, paraphrase in rows.values_list("phrase", "paraphrase"):
        found[phrase].append(paraphrase)
    return dict(found)

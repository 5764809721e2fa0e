"""The worker's side: finding the mistakes in handed-in drafts, a few sentences at a turn."""

from collections.abc import Iterator

from django.db import transaction

from paraphrase_engine.corrections.answers import Correction
from paraphrase_engine.english.sentences import sentence_spans
from paraphrase_engine.english.spans import Span
from prefer_web.assignments.models import Draft
from prefer_web.gradebook.models import Proofreading
from prefer_web.library.access import current_library
from prefer_web.library.correctors import quick_corrector
from prefer_web.writing import storage
from prefer_web.writing.mistakes import kinds_of
from prefer_web.writing.models import count_words

# Characters of text in one turn, or else one sentence. Look-ups share this worker.
HELPING = 250


def take_turn() -> bool:
    """Whether there was work that could be done."""
    due = Draft.objects.exclude(proofreading__is_done=True)
    draft = due.select_related("work__assignment__classroom").order_by("pk").first()
    if draft is None or (corrector := quick_corrector()) is None:
        return False
    row = Proofreading.objects.get_or_create(draft=draft)[0]
    helping = _helping(draft.text, row.reached)
    is_last = not draft.text[helping.end :].strip()
    # Claimed first, so that a sentence that kills its worker is not tried for ever.
    this = Proofreading.objects.filter(pk=row.pk, reached=row.reached, is_done=False)
    if this.update(reached=helping.end, is_done=is_last):
        text, terms = helping.of(draft.text), draft.work.assignment.all_terms
        corrections = corrector.check_text(text, current_library(), protected=terms)
        _add(draft, count_words(text), list(_entries(text, corrections)))
    return True


def _helping(text: str, start: int) -> Span:
    ends = [each.end for each in sentence_spans(text) if each.end > start] or [len(text)]
    return Span(start, max((end for end in ends if end <= start + HELPING), default=ends[0]))


def _entries(text: str, corrections: list[Correction]) -> Iterator[list[str]]:
    for correction in corrections:
        for kind in kinds_of(correction):
            yield [kind, correction.span.of(text), correction.replacement]


@transaction.atomic
def _add(draft: Draft, words: int, found: list[list[str]]) -> None:
    row = Proofreading.objects.select_for_update().filter(draft=draft).first()
    if row is None:  # The draft was taken back.
        return
    before = storage.size_of(row)
    row.words, row.found = row.words + words, row.found + found
    if storage.take(draft.work.student_id, storage.size_of(row) - before):
        row.save(update_fields=["words", "found"])

"""One student's handed-in drafts, in order, with what can be counted in each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from paraphrase_engine.coach.runs import copying
from prefer_web.assignments.limits import source_of
from prefer_web.assignments.models import Draft
from prefer_web.classes.models import Membership
from prefer_web.gradebook.charts import Chart, Reading, draw, top_for
from prefer_web.writing.hand_ins import mistakes_mended
from prefer_web.writing.mistakes import name_of

KINDS_DRAWN = 6


@dataclass(frozen=True)
class Entry:
    draft: Draft
    mark: Decimal | None
    # A percentage. None for an essay, which has no source.
    copied: float | None
    # By kind, for every 100 words. None until a worker has read the draft.
    rates: dict[str, float] | None

    @property
    def name(self) -> str:
        title, number = self.draft.work.assignment.title, self.draft.number
        return _("{title}, draft {number}").format(title=title, number=number)

    @property
    def rate(self) -> float | None:
        return None if self.rates is None else sum(self.rates.values())

    @property
    def percent(self) -> float | None:
        most = self.draft.work.assignment.max_mark
        return 100 * float(self.mark) / most if most and self.mark is not None else None


def drafts_of(member: Membership) -> QuerySet[Draft]:
    return Draft.objects.filter(
        work__student=member.student_id, work__assignment__classroom=member.classroom_id
    )


def history_of(member: Membership) -> Iterator[Entry]:
    related = ("work__assignment__classroom", "feedback", "proofreading")
    mended_before: dict[int, Counter[str]] = {}
    for draft in drafts_of(member).select_related(*related).order_by("handed_in_at", "pk"):
        # A draft's record of help includes that of the drafts before it.
        mended = Counter(dict(mistakes_mended(draft)))
        since = mended - mended_before.get(draft.work_id, Counter())
        mended_before[draft.work_id] = mended
        mark = draft.feedback.mark if hasattr(draft, "feedback") else None
        yield Entry(draft, mark, _copied(draft), _rates(draft, since))


def _copied(draft: Draft) -> float | None:
    if (source := source_of(draft.work.assignment)) is None:
        return None
    return 100 * copying(source.text, draft.text, source.protected).share


def _rates(draft: Draft, mended: Counter[str]) -> dict[str, float] | None:
    read = getattr(draft, "proofreading", None)
    if not (read and read.is_done and read.words):
        return None
    counts = mended + Counter(kind for kind, *_wording in read.found)
    return {kind: 100 * count / read.words for kind, count in counts.items()}


def main_charts(entries: Sequence[Entry]) -> list[Chart]:
    rates = [entry.rate for entry in entries]
    charts = [
        _chart(_("Marks"), entries, [entry.percent for entry in entries], 100, "%"),
        _chart(_("Copied words"), entries, [entry.copied for entry in entries], 100, "%"),
        _chart(_("Mistakes in 100 words"), entries, rates, top_for(rates)),
    ]
    return list(filter(None, charts))


def kind_charts(entries: Sequence[Entry]) -> list[Chart]:
    """The commonest kinds, all on one scale."""
    totals: Counter[str] = Counter()
    for entry in entries:
        totals.update(entry.rates or {})
    series = {
        name_of(kind): [None if e.rates is None else e.rates.get(kind, 0) for e in entries]
        for kind, _total in totals.most_common(KINDS_DRAWN)
    }
    top = top_for(value for values in series.values() for value in values)
    return list(filter(None, (_chart(name, entries, each, top) for name, each in series.items())))


def _chart(
    title: str, entries: Sequence[Entry], values: Sequence[float | None], top: int, unit: str = ""
) -> Chart | None:
    readings = [
        Reading(entry.draft.handed_in_at, entry.name, value)
        for entry, value in zip(entries, values, strict=True)
        if value is not None
    ]
    return draw(title, readings, top, unit) if readings else None

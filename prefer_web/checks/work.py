"""The workers' side of checks: one short turn at a time."""

import time
from collections.abc import Callable
from dataclasses import asdict
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from paraphrase_engine.corrections.answers import Correction
from paraphrase_engine.inference.loader import Stage
from prefer_web.checks import lanes
from prefer_web.checks.models import CheckJob, Pass, Readiness, SecondLook, Sentence
from prefer_web.library.access import current_library
from prefer_web.library.correctors import quick_corrector
from prefer_web.library.suggesters import phrase_loader
from prefer_web.rewrites.cores import spare_cores
from prefer_web.rewrites.engine import memory_allows, rewriter_loader
from prefer_web.rewrites.models import RewriteJob
from prefer_web.writing.help import help_for

if TYPE_CHECKING:
    from paraphrase_engine.corrections.corrector import Corrector

# Characters of text in one turn, or else one sentence. The backbone is cheaper in larger helpings.
QUICK_HELPING, FULL_HELPING, HELPING_BEFORE_A_REWRITE = 250, 700, 200
MOST_SENTENCES = 12
CHECK_SECONDS = 0.5
# A solo worker has no time limit but this.
MOST_SECONDS = 120


def run_turn(name: Pass, turn: int) -> None:
    if not lanes.take(name, turn):
        return
    readiness, worked = Readiness.READY, False
    try:
        corrector, readiness = _quick_corrector() if name == Pass.QUICK else _full_corrector()
        if corrector and name == Pass.QUICK:
            worked = _check_sentences(corrector, name, QUICK_HELPING)
        elif corrector:
            worked = _full_turn(corrector, turn)
    except RuntimeError as fault:  # As torch reports a card that is full or broken.
        (phrase_loader() if name == Pass.QUICK else rewriter_loader()).leave_device(fault)
        raise
    finally:
        lanes.leave(name, turn, readiness, more=worked)


def _readiness(corrector: "Corrector | None", stage: Stage) -> Readiness:
    coming = stage in (Stage.CHECKING, Stage.DOWNLOADING, Stage.LOADING)
    return Readiness.READY if corrector else Readiness.LOADING if coming else Readiness.ABSENT


def _quick_corrector() -> tuple["Corrector | None", Readiness]:
    corrector = quick_corrector()
    return corrector, _readiness(corrector, phrase_loader().status.stage)


def _full_corrector() -> tuple["Corrector | None", Readiness]:
    """Where memory is short, a check does without the backbone until a rewrite has loaded it."""
    loader = rewriter_loader()
    loader.start(loader.console, warm=memory_allows)
    stage = loader.status.stage
    rewriter = loader.wait(0) if stage is Stage.READY else None
    corrector = rewriter.corrector if rewriter else None
    return corrector, _readiness(corrector, stage)


def _full_turn(corrector: "Corrector", turn: int) -> bool:
    """Selections and essays take turns, so that neither starves the other."""
    if turn % 2 and _look_again(corrector):
        return True
    helping = HELPING_BEFORE_A_REWRITE if RewriteJob.objects.wanted().exists() else FULL_HELPING
    if _check_sentences(corrector, Pass.FULL, helping) or _look_again(corrector):
        return True
    return any(errand(corrector) for errand in lanes.errands)


def _between_steps(name: Pass, still_wanted: Callable[[], bool]) -> Callable[[], bool]:
    started = checked = time.monotonic()
    going = True

    def wanted() -> bool:
        nonlocal checked, going
        if name == Pass.FULL:
            spare_cores().adjust()
        if going and time.monotonic() - checked > CHECK_SECONDS:
            checked = time.monotonic()
            lanes.give_a_sign(name)
            going = checked - started < MOST_SECONDS and still_wanted()
        return going

    return wanted


def _look_again(corrector: "Corrector") -> bool:
    # The newest, whose student is the likeliest to be still looking when it is done.
    look = SecondLook.objects.wanted().filter(taken=False).select_related("lookup__user").last()
    if look is None:
        return False
    this = SecondLook.objects.filter(pk=look.pk)
    this.update(taken=True)
    wanted = _between_steps(Pass.FULL, lambda: this.wanted().exists())
    terms, library = help_for(look.lookup.user, look.lookup.essay).protected, current_library()
    found = corrector.at(look.text, look.start, look.end, library, protected=terms, wanted=wanted)
    if wanted():
        this.update(found=[asdict(found)] if found else [])
    else:
        this.update(taken=False)
    return True


def _next_helping(name: Pass, characters: int) -> list[Sentence]:
    due = Sentence.objects.due(name).watched().select_related("job__essay__owner")
    due = due.defer("job__essay__text", "job__essay__accepted")
    first = due.order_by(F(f"job__{name}_at").asc(nulls_first=True), "pk").first()
    if first is None:
        return []
    helping, characters = [first], characters - len(first.text)
    # A sentence that was in a failed turn goes alone, so that it takes no others with it.
    if not getattr(first, f"{name}_tries"):
        later = Sentence.objects.due(name).filter(job=first.job, pk__gt=first.pk).order_by("pk")
        for sentence in later[: MOST_SENTENCES - 1]:
            if (characters := characters - len(sentence.text)) < 0:
                break
            helping.append(sentence)
    return helping


def _check_sentences(corrector: "Corrector", name: Pass, characters: int) -> bool:
    if not (helping := _next_helping(name, characters)):
        return False
    job, rows = helping[0].job, Sentence.objects.filter(pk__in=[each.pk for each in helping])
    # Counted first, since a turn that kills its worker can record nothing afterwards.
    with transaction.atomic():
        CheckJob.objects.filter(pk=job.pk).update(**{f"{name}_at": timezone.now()})
        rows.update(**{f"{name}_tries": F(f"{name}_tries") + 1})
    for number, corrections in corrector.check(
        [each.text for each in helping],
        current_library(),
        protected=help_for(job.essay.owner, job.essay).protected,
        wanted=_between_steps(name, lambda: rows.filter(full__isnull=True).exists()),
    ):
        _save(helping[number], name, corrections)
    return True


@transaction.atomic
def _save(sentence: Sentence, name: Pass, corrections: tuple[Correction, ...]) -> None:
    # The job's row stays locked, so revisions become visible in order.
    job = CheckJob.objects.filter(pk=sentence.job_id)
    job.update(revision=F("revision") + 1)
    found = {name.value: [asdict(each) for each in corrections]}
    Sentence.objects.filter(pk=sentence.pk).update(revision=job.values("revision"), **found)

"""The exported tables. `columns` gives the codebook, and the order of each row's values."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from paraphrase_engine.spreadsheets import Value
from prefer_web.studies.analysis.records import MEASURES, Person, Records, Response, Scores
from prefer_web.studies.background import BUILT_IN

# By participant code: name, username and student ID.
Identities = Mapping[str, tuple[str, str, str]]

_PERSON = {
    "participant": "A random code, the same in every table of this study",
    "arm": "The arm that the student was randomised to",
}
_ANSWER = _PERSON | {
    "phase": "pre, post or delayed",
    "paragraph": "Form and number, as in the design",
}
_COUNTS = {
    "rephrased": "Changed phrases",
    "correct": "Changes marked correct",
    "targets_rephrased": "Target phrases that a change touches",
    "targets_correct": "Target phrases whose changes are all correct",
}
_RATER = {"rater": "R1, R2 and so on, or adjudication"}


@dataclass(frozen=True)
class Table:
    name: str
    columns: dict[str, str]
    rows: list[list[Value]]

    def with_header(self) -> list[list[Value]]:
        return [list(self.columns), *self.rows]


def tables(records: Records, identities: Identities | None) -> list[Table]:
    return [
        _participants(records, identities),
        _responses(records),
        _ratings(records),
        _changes(records),
        _lookups(records),
        _arms(records),
        _reopenings(records),
        _fingerprints(records),
        _doses(records),
        Table(
            "model",
            {"term": "What the ANCOVA explains a test’s score by, as a column of participants"},
            [
                [each]
                for each in ("pre", "stratum", "arm")
                if each != "stratum" or records.strata_fitted
            ],
        ),
    ]


def _arms(records: Records) -> Table:
    columns = {
        "arm": "In the design’s order",
        "tool": "For words and phrases: prefer, link, thesaurus or none",
        "method": "How Prefer ranked its suggestions: context, prw, pr, sbp or pivot",
        "corrections": "1 if the arm had corrections",
        "rewrites": "1 if the arm had sentence rewrites",
        "coach": "1 if the arm had the coach",
    }
    rows: list[list[Value]] = [
        [name, arm.tool, arm.method, *(int(extra in arm.extras) for extra in list(columns)[3:])]
        for name, arm in records.arms.items()
    ]
    return Table("arms", columns, rows)


def _doses(records: Records) -> Table:
    columns = _PERSON | {
        "day": "Of the treatment period, from 1, in days of 24 hours from its start",
        "kind": "As in the dose_ columns of participants",
        "count": "Never 0: a day without use has no row",
    }
    rows: list[list[Value]] = [
        [person.code, person.arm, day, kind, count]
        for person in records.people
        for (day, kind), count in person.doses.items()
    ]
    return Table("dose", columns, rows)


def codebook(described: list[Table]) -> Table:
    rows: list[list[Value]] = [
        [table.name, column, meaning]
        for table in described
        for column, meaning in table.columns.items()
    ]
    return Table("codebook", dict.fromkeys(["table", "column", "meaning"], ""), rows)


def _participants(records: Records, identities: Identities | None) -> Table:
    columns = dict(_PERSON)
    if identities is not None:
        columns |= {
            "name": "From the class list",
            "username": "In Prefer",
            "student_id": "From the roster",
        }
    for phase in records.phases:
        columns[phase] = (
            f"Mean score of the {phase} test’s paragraphs, 0 to {records.score_levels - 1}. "
            "Empty if the test was missed or is not fully rated"
        )
    columns |= {
        "gain": "post minus pre",
        "form_order": "AB: form A in the pre-test and B in the post-test. BA: the reverse",
        "stratum": (
            "The class or group within which the student was randomised, if there were several. "
            "Each lies within one class"
        ),
        "position": "Place in the stratum’s random sequence, from 0",
        "extra_minutes": "The most extra time that one of the student’s tests really had",
        "tool_uses": "Look-ups, clicks on the link, and questions to extra tools, in the post-test",
    }
    for phase in records.phases:
        columns |= {
            f"{phase}_{name}": f"{what}, over the {phase} test" for name, what in _COUNTS.items()
        }
        columns[f"{phase}_minutes"] = (
            "From the start to handing in, or to the deadline, without any pause before a reopening"
        )
        columns[f"{phase}_timed_out"] = "1 if the clock ended the test"
    for number, statement in enumerate(records.statements, start=1):
        columns[f"q{number}"] = f"From 1 (strongly disagree) to 5 (strongly agree): {statement}"
    if records.statements:
        columns["comment"] = "Written in the exit questionnaire"
    if records.simulated:
        columns["simulated"] = "1: this student and all their data are simulated"
    for phase in records.phases:
        columns[f"{phase}_extra_minutes"] = "Extra time that this test’s clock really had"
        columns[f"{phase}_reopened"] = "Times that the teacher reopened this test"
    columns |= {
        "changed_lookups": "Look-ups answered under another fingerprint than the study opened with",
        "failed_lookups": (
            "Look-ups that got no answer because the help was not available; not in tool_uses. "
            "Empty if they were not counted"
        ),
        "class": "The class in which the student was randomised",
        "first_language": (
            "The student’s own answer, as a language code, or other. zh-hans and zh-hant are "
            "Chinese in its two scripts. Empty if not asked, not answered, or left out"
        ),
        "proficiency": (
            "The student’s own rating of their writing, from A1 to C2 of the CEFR. "
            "Empty if not asked, not answered, or left out"
        ),
    }
    for phase in records.phases:
        columns[f"{phase}_copied"] = (
            f"Share of the {phase} test’s words, 0 to 1, in runs copied from the source. Names and "
            "numbers are not counted. Empty if the test was missed or has no words"
        )
    columns |= {column: records.questions[column] for column in _own_questions(records)}
    if records.dose_kinds:
        columns |= {
            "period_days": "Days of the treatment period between the student’s tests",
            "active_days": "Days of it with any dose",
        }
    for kind, what in records.dose_kinds.items():
        columns[f"dose_{kind}"] = f"{what}, in the treatment period"
    rows = [list(_participant(person, records, identities)) for person in records.people]
    return Table("participants", columns, rows)


def _participant(
    person: Person, records: Records, identities: Identities | None
) -> Iterator[Value]:
    yield from (person.code, person.arm)
    if identities is not None:
        yield from identities[person.code]
    yield from map(person.score, records.phases)
    pre, post = person.score("pre"), person.score("post")
    yield None if pre is None or post is None else post - pre
    yield from (person.form_order, person.stratum, person.position, person.extra_minutes)
    yield len(person.uses) if "post" in person.sittings else None
    for phase in records.phases:
        sitting = person.sittings.get(phase)
        yield from _counts(person.scores(phase))
        yield from (sitting.minutes, int(sitting.timed_out)) if sitting else (None, None)
    yield from person.agreement
    if records.statements:
        yield person.comment
    if records.simulated:
        yield 1
    for phase in records.phases:
        sitting = person.sittings.get(phase)
        yield from (sitting.extra_minutes, len(sitting.resumptions)) if sitting else (None, None)
    post_test = person.sittings.get("post")
    yield from (
        (records.changed_uses(person), post_test.failed_lookups) if post_test else (None, None)
    )
    yield person.classroom
    yield from map(person.background.get, BUILT_IN)
    yield from map(person.copied, records.phases)
    yield from map(person.background.get, _own_questions(records))
    if records.dose_kinds:
        yield from (person.period_days, person.active_days, *map(person.dose, records.dose_kinds))


def _own_questions(records: Records) -> list[str]:
    return [column for column in records.questions if column not in BUILT_IN]


def _counts(scores: Scores | None) -> list[Value]:
    return [getattr(scores, name) if scores else None for name in MEASURES]


def _answers(records: Records) -> Iterator[tuple[list[Value], Response]]:
    for person in records.people:
        for phase, sitting in person.sittings.items():
            for response in sitting.responses:
                yield [person.code, person.arm, phase, response.paragraph], response


def _responses(records: Records) -> Table:
    columns = _ANSWER | {
        "answer": "The last draft that the server stored",
        "attempted": "0 if blank or unchanged: such an answer scores 0 and goes to no rater",
        "score": "The adjudication if there is one, or else the raters’ mean; empty until rated",
        **{name: f"{what}, combined like the score" for name, what in _COUNTS.items()},
    }
    rows = [
        [*key, r.text, int(r.attempted), r.scores.score if r.scores else None, *_counts(r.scores)]
        for key, r in _answers(records)
    ]
    return Table("responses", columns, rows)


def _ratings(records: Records) -> Table:
    columns = _ANSWER | _RATER
    columns |= {
        "counted": "0 for a rater who was removed",
        "score": f"0 to {records.score_levels - 1}, as the design’s rubric has it",
    }
    rows = [
        [
            *key,
            each.rater or "adjudication",
            int(each.rater is None or each.rater in records.raters),
            each.score,
            *(getattr(each.counts, name) for name in MEASURES),
            int(each.after_export),
        ]
        for key, response in _answers(records)
        for each in response.judgements
    ]
    late = {"after_export": "1 if it was given or changed after the study’s first export"}
    return Table("ratings", columns | _COUNTS | late, rows)


def _changes(records: Records) -> Table:
    columns = _ANSWER | _RATER
    columns |= {
        "original": "The source’s words; empty for an insertion",
        "paraphrase": "The student’s words; empty for a deletion",
        "correct": "1 if the rater marked it correct",
    }
    rows = [
        [
            *key,
            each.rater or "adjudication",
            change.source.of(response.source),
            change.answer.of(response.text),
            int(bool(change.correct)),
        ]
        for key, response in _answers(records)
        for each in response.judgements
        for change in each.changes
    ]
    return Table("changes", columns, rows)


def _lookups(records: Records) -> Table:
    columns = _PERSON | {
        "seconds": "Since the student started the post-test",
        "paragraph": "Where the help was asked for; not for a thesaurus or a link",
        "phrase": "What was looked up, checked or rewritten; empty for a click on a link",
        "shown": "The suggestions, synonyms, corrections or versions, in order, separated by |",
        "accepted": "Those that were applied and not undone; not for a thesaurus or a link",
        "fingerprint": "What answered, as in the fingerprints table; empty for a link",
        "tool": "prefer, thesaurus, link, corrections, rewrites or coach",
    }
    rows: list[list[Value]] = [
        [
            p.code,
            p.arm,
            use.seconds_in,
            use.paragraph,
            use.phrase,
            "|".join(use.offers),
            "|".join(use.accepted) or None,
            use.fingerprint,
            use.tool,
        ]
        for p in records.people
        for use in p.uses
    ]
    return Table("lookups", columns, rows)


def _moment(moment: datetime | None) -> str | None:
    return moment.astimezone(UTC).isoformat(timespec="seconds") if moment else None


def _reopenings(records: Records) -> Table:
    columns = _PERSON | {
        "phase": _ANSWER["phase"],
        "ended_at": "When the test had ended, in UTC",
        "resumed_at": "When its clock ran again, in UTC",
        "minutes": "The time that the teacher gave from then",
        "reason": "In the teacher’s words",
    }
    rows: list[list[Value]] = [
        [p.code, p.arm, phase, _moment(r.ended_at), _moment(r.resumed_at), r.minutes, r.reason]
        for p in records.people
        for phase, sitting in p.sittings.items()
        for r in sitting.resumptions
    ]
    return Table("reopenings", columns, rows)


def _fingerprints(records: Records) -> Table:
    details = {
        "release": "Of Prefer; empty if it ran from a checkout",
        "code": "SHA-256 of the code and word lists that decide this tool’s answers",
        "packages": "The versions of the dictionaries and the tagger",
        "weights": "SHA-256 of Prefer’s own weights; not for a thesaurus or the paper’s methods",
        "models": "SHA-256 of each model’s weights, or for an extra tool its name; likewise",
        "model_names": "Each model’s name and revision; for suggestions fitted to the sentence",
        "precision": "What the models ran in; likewise",
    }
    columns = {
        "fingerprint": (
            "A digest of code, packages, weights, models and precision, from the worker that "
            "answers. unrecorded: a release that took no fingerprints"
        ),
        "tool": "prefer, thesaurus, corrections, rewrites or coach",
        "at_opening": "1 if the study opened with it, 0 if it is a later change",
        "first_seen_at": "In UTC",
        "agreed_at": "When the teacher agreed to go on with it, in UTC; empty if they did not",
    }
    rows: list[list[Value]] = [
        [
            each.fingerprint,
            each.tool,
            int(each.at_opening),
            _moment(each.first_seen_at),
            _moment(each.agreed_at),
            *map(each.details.get, details),
        ]
        for each in records.tool_states
    ]
    return Table("fingerprints", columns | details, rows)

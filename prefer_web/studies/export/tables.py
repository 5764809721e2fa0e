"""The exported tables. `columns` gives the codebook, and the order of each row's values."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from paraphrase_engine.spreadsheets import Value
from prefer_web.studies.analysis.records import MEASURES, Person, Records, Response, Scores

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
        Table(
            "arms",
            {"arm": "In the design’s order", "tool": "prefer, link, thesaurus or none"},
            [[arm, tool] for arm, tool in records.arms.items()],
        ),
    ]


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
            f"Mean score of the {phase} test’s paragraphs, 0 to 4. "
            "Empty if the test was missed or is not fully rated"
        )
    columns |= {
        "gain": "post minus pre",
        "form_order": "AB: form A in the pre-test and B in the post-test. BA: the reverse",
        "stratum": "The group within which the student was randomised, if any",
        "position": "Place in the stratum’s random sequence, from 0",
        "extra_minutes": "Extra time for each test",
        "tool_uses": "Look-ups, or clicks on the link, in the post-test",
    }
    for phase in records.phases:
        columns |= {
            f"{phase}_{name}": f"{what}, over the {phase} test" for name, what in _COUNTS.items()
        }
        columns[f"{phase}_minutes"] = "From the start to handing in, or to the deadline"
        columns[f"{phase}_timed_out"] = "1 if the clock ended the test"
    for number, statement in enumerate(records.statements, start=1):
        columns[f"q{number}"] = f"From 1 (strongly disagree) to 5 (strongly agree): {statement}"
    if records.statements:
        columns["comment"] = "Written in the exit questionnaire"
    if records.simulated:
        columns["simulated"] = "1: this student and all their data are simulated"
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
    columns = _ANSWER | _RATER | {"counted": "0 for a rater who was removed", "score": "0 to 4"}
    rows = [
        [
            *key,
            each.rater or "adjudication",
            int(each.rater is None or each.rater in records.raters),
            each.score,
            *(getattr(each.counts, name) for name in MEASURES),
        ]
        for key, response in _answers(records)
        for each in response.judgements
    ]
    return Table("ratings", columns | _COUNTS, rows)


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
        "paragraph": "Where the words were selected; only for Prefer",
        "phrase": "What was looked up; empty for a click on a link",
        "shown": "The suggestions or synonyms, in order, separated by |",
        "accepted": "The suggestion that was applied and not undone; only for Prefer",
    }
    rows: list[list[Value]] = [
        [
            p.code,
            p.arm,
            use.seconds_in,
            use.paragraph,
            use.phrase,
            "|".join(use.offers),
            use.accepted,
        ]
        for p in records.people
        for use in p.uses
    ]
    return Table("lookups", columns, rows)

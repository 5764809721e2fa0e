from paraphrase_engine.english.spans import Span
from prefer_web.studies.comparisons.candidates import create_comparison, fetch_next_phrase
from prefer_web.studies.models import Dose, ExtraJob, Period, Tool
from prefer_web.studies.scores import panels, ratings
from prefer_web.studies.simulation import simulate_study
from prefer_web.studies.targets import Marked
from prefer_web.studies.treatment.pins import current_versions
from tests.support.people import add_students
from tests.support.roles import SIGNED_IN, SITTERS, TEACHERS
from tests.support.studies import start_post_test

RULES = [
    (SIGNED_IN, "list"),
    (TEACHERS, "new comparison_new"),
    (
        {"teacher"},
        """overview design open close delete schedule progress extra_time raters adjudicate results
        export zip xlsx preview preview_test preview_look_up reopen changed_help preview_evidence
        preview_thesaurus preview_link preview_extra schedule_period rater_add rater_remove
        rater_password comparison comparison_retry comparison_delete comparison_xlsx""",
    ),
    ({"rater"}, "rate rate_answer score score_phrase"),
    (SITTERS | {"student"}, "take_part consent withdraw start"),
    (SITTERS, "test save clock finish questionnaire background"),
    ({"prefer arm"}, "look_up evidence extra extra_news"),
    ({"thesaurus arm"}, "thesaurus"),
    ({"link arm"}, "link"),
    # Only in a treatment period, as test_period.py shows.
    (set(), "period_thesaurus period_link"),
]


def furnish(school):
    """Three classmates sit the open study's post-test, one in each arm. Another study is closed."""
    study, teacher = school.study, school.people["teacher"]
    tools = (Tool.PREFER, Tool.THESAURUS, Tool.LINK)
    attempts = {}
    for tool, sitter in zip(tools, add_students(school.member.classroom, 3), strict=True):
        school.people[f"{tool} arm"], attempts[tool] = sitter, start_post_test(study, sitter, tool)

    study.arms.filter(tool=Tool.PREFER).update(extras=[Tool.REWRITES])
    job = ExtraJob.objects.create(
        user=school.people["prefer arm"],
        paragraph=study.paragraphs.first(),
        tool=Tool.REWRITES,
        start=0,
        end=0,
        corrects=False,
    )

    closed = simulate_study(teacher, slug="closed", students=12)
    Period.objects.create(study=closed, weeks=1)
    closed.participants.first().doses.create(day=1, kind=Dose.Kind.LOOKUPS, count=1)
    seat = closed.panel.raters.first()
    school.people["rater"] = seat.user
    comparison = create_comparison(
        teacher,
        title="Methods",
        methods=["prw"],
        phrases=[Marked("big", (Span(0, 3),))],
        pins={"versions": current_versions(), "models": {}},
    )
    while fetch_next_phrase(comparison.pk):
        pass
    panels.seat(comparison.panel, seat.user)

    school.values |= {
        "slug": study.slug,
        "kind": "post",
        "number": 1,
        "tool": Tool.REWRITES,
        "use_id": attempts[Tool.PREFER].tool_uses.create(phrase="big", offers=["large"]).pk,
        "arm_id": study.arms.get(tool=Tool.LINK).pk,
        "token": ratings.disagreements(closed)[0].token,
        "panel_id": closed.panel_id,
        "rater_id": seat.pk,
        "comparison_id": comparison.pk,
        "phrase_id": comparison.phrases.get().pk,
    }
    after_closing = "raters rate rate_answer adjudicate results export zip xlsx"
    school.particular |= {f"studies:{name}": {"slug": "closed"} for name in after_closing.split()}
    school.particular |= {
        "studies:extra_news": {"job_id": job.pk},
        "studies:preview_extra": {"arm_id": study.arms.get(tool=Tool.PREFER).pk},
    }

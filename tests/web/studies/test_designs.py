import pytest
from django.urls import reverse

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import User
from prefer_web.classes.models import Membership
from prefer_web.library.access import library_store
from prefer_web.studies import designs
from prefer_web.studies.models import Attempt, Study
from tests.support.studies import start, url


@pytest.fixture
def edit(client, teacher, draft):
    client.force_login(teacher)
    context = client.get(url("design", draft)).context
    forms = [context["form"], context["arms"].management_form, *context["arms"]]
    shown = {
        f.html_name: f.value() for form in forms for f in form if f.value() not in (None, False)
    }
    shown |= {"arms-MIN_NUM_FORMS": 0}
    return lambda **changes: client.post(url("design", draft), shown | changes, follow=True)


def test_one_click_gives_the_paper_s_design(client, teacher, classroom):
    client.force_login(teacher)
    client.post(reverse("studies:new"), {"classroom": classroom.pk, "title": "改写"})
    study = Study.objects.get()
    assert [arm.tools for arm in study.arms.all()] == [["prefer"], ["link"], ["thesaurus"]]
    assert study.arms.first().ranking_method == "prw" and study.treatment_period is None
    forms = [[p.marked for p in study.paragraphs.filter(form=form)] for form in "AB"]
    targets = [[span.of(p.text) for p in form for span in p.spans] for form in forms]
    assert list(map(len, forms)) == [7, 7]
    assert targets[0] == targets[1] and len(set(targets[0])) == 22


def test_the_design_is_edited(edit, draft):
    new_arm = {"arms-3-name": "Alone", "arms-3-tool": "none", "arms-1-DELETE": "on"}
    edit(A="We [carry out]\r\nit.\r\n \r\nSecond.", B="One.\n\nTwo.", delayed=15, **new_arm)
    assert [p.marked.bracketed() for p in draft.paragraphs.filter(form="A")] == [
        "We [carry out] it.",
        "Second.",
    ]
    assert [arm.name for arm in draft.arms.all()] == ["Prefer", "Thesaurus", "Alone"]
    assert [(p.kind, p.minutes) for p in draft.phases.all()] == [
        ("pre", 30),
        ("post", 30),
        ("delayed", 15),
    ]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"B": "Fine.\n\nNot [fine."}, "Paragraph 2: A square bracket"),
        ({"arms-1-link": ""}, "Give the address"),
        ({"arms-1-link": "javascript:alert(1)"}, "valid URL"),
        ({"arms-1-name": "prefer"}, "different name"),
        ({"rubric": "Only one level"}, "Give 2 to 10 levels"),
        ({"background_questions": "Age | 18"}, "two or more choices"),
        ({"arms-0-extras": "link"}, "Select a valid choice"),
        ({"pre": 0}, "greater than or equal to 1"),
    ],
)
def test_mistakes_are_named_and_nothing_is_saved(edit, draft, changes, message):
    assert message in edit(title="Changed", **changes).text
    assert Study.objects.get().title == "Paraphrasing"


def test_unequal_forms_do_not_open(edit, draft):
    edit(B="Only one.")
    with pytest.raises(InputError, match="same number of paragraphs"):
        designs.open_study(draft)


def test_a_study_in_which_no_arm_ever_has_help_does_not_open(edit, draft):
    edit(aided_post_test="")
    with pytest.raises(InputError, match="No arm would ever get its help"):
        designs.open_study(draft)


def test_the_overview_gives_the_detectable_effect_before_opening(client, edit, draft, classroom):
    assert "too few to compare" in client.get(url("overview", draft)).text
    students = User.objects.bulk_create(User(username=f"s{n}") for n in range(53))
    Membership.objects.bulk_create(Membership(classroom=classroom, student=s) for s in students)
    assert "54 students, about <strong>0.97</strong>" in client.get(url("overview", draft)).text


def test_the_frozen_page_shows_all_that_students_and_raters_are_given(
    client, edit, draft, _phrases_process
):
    edit(weeks=3, questions="It helped.", rubric="Bad\nGood", background_questions="Age | 18 | 19")
    designs.open_study(draft)
    page = client.get(url("design", draft)).text
    designs.close_study(draft)
    shown = ["You are invited", "for up to 3 weeks", "It helped.", "<li>Good", "18 · 19"]
    assert [words for words in shown if words not in page] == []


def test_opening_freezes_the_design_and_holds_the_library_until_closing(edit, study):
    assert "was frozen" in edit(A="Other.", method="pivot").text
    assert study.paragraphs.count() == 14 and Study.objects.get().method == "prw"
    assert study.pins["versions"] == library_store().current().versions
    with pytest.raises(InputError, match="in use by the study “Paraphrasing”"):
        library_store().remove("sample")
    with pytest.raises(InputError, match="Close the study"):
        designs.delete_study(study)
    designs.close_study(study)
    assert library_store().manifest().holders("sample") == []
    designs.delete_study(study)
    assert not Study.objects.exists()


def test_a_study_that_reads_sentences_does_not_open_without_its_models(phrases_worker, draft):
    draft.method = "context"
    draft.save()
    with pytest.raises(InputError, match="not ready yet"):
        designs.open_study(draft)


def test_a_study_does_not_close_under_a_writing_student(study, student):
    start(study, student)
    with pytest.raises(InputError, match="still writing"):
        designs.close_study(study)


def test_students_do_not_see_a_draft(client, student, draft):
    client.force_login(student)
    assert client.get(url("take_part", draft)).status_code == 404


def test_the_preview_has_working_tools_and_records_nothing(client, phrases_worker, teacher, draft):
    client.force_login(teacher)
    prefer, link, thesaurus = (arm.pk for arm in draft.arms.all())
    assert "Bees and other insects" in client.get(url("preview_test", draft, prefer)).text
    selection = {"text": "It is important.", "start": 6, "end": 15, "selected": "important"}
    assert "crucial" in client.post(url("preview_look_up", draft, prefer, 1), selection).text
    assert "Invented, page 3" in client.get(url("preview_evidence", draft, prefer, 0)).text
    assert (
        "large, huge"
        in client.post(url("preview_thesaurus", draft, thesaurus), {"phrase": "Bigger"}).text
    )
    assert client.get(url("preview_link", draft, link)).url == designs.PAPER_DICTIONARY
    assert not Attempt.objects.exists()

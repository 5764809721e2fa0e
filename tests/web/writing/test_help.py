import pytest
from django.urls import reverse

from prefer_web.classes.models import Checking, Classroom
from prefer_web.writing import help
from prefer_web.writing.essays import create_essay
from prefer_web.writing.help import Help, help_for

TEXT = "It is big."


@pytest.fixture
def limit(monkeypatch):
    def limit(text, to):
        registered = [*help.limits, lambda user, essay: to if essay == text else None]
        monkeypatch.setattr(help, "limits", registered)

    return limit


def test_the_least_help_wins_and_each_refusal_has_its_own_reason(classroom, student, limit):
    Classroom.objects.update(rewriting=False, protected_terms="GDP")
    essay = create_essay(student)
    limit(essay, Help(Checking.MARKS, phrases=False, protected=("tariff", "GDP"), reason="Mine."))
    limit(essay, Help(method="prw"))
    allowed = help_for(student, essay)
    assert allowed == Help(Checking.MARKS, False, "prw", False, True, ("GDP", "tariff"))
    assert [allowed.refusal(tool) for tool in ("corrections", "phrases", "rewrites")] == [
        None,
        "Mine.",
        "Your teacher has turned rewriting off.",
    ]
    assert help_for(student) == Help(rewrites=False, protected=("GDP",))


@pytest.mark.parametrize(
    "name", ["writing:look_up", "writing:where_to_look", "rewrites:start", "checks:submit"]
)
def test_a_limit_on_a_text_is_enforced(client, student, limit, name):
    essay = create_essay(student, text=TEXT)
    limit(essay, Help.none("Not for this text."))
    client.force_login(student)
    asked = {"text": TEXT, "start": 6, "end": 9, "selected": "big", "cursor": 0}
    response = client.post(reverse(name, args=[essay.pk]), asked)
    assert response.status_code == 403 and "Not for this text." in response.text

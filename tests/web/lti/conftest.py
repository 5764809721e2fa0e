import pytest

from prefer_web.classes.models import Classroom
from tests.support.platform import INSTRUCTOR


@pytest.fixture
def course(platform, client):
    """`client` is signed in as its instructor."""
    platform.launch(client, "ng", INSTRUCTOR, name="Ms Ng")
    return Classroom.objects.get(name="Course eng").course

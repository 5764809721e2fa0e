from typing import Any

from django.db import migrations

RUBRIC = """Copied, or the meaning is lost
Few changes, or most of them are wrong
Some good changes, with clear errors or much copying
Mostly reworded, same meaning, small errors
Well reworded, same meaning, natural English"""


def keep_earlier_designs(apps: Any, schema_editor: Any) -> None:
    """Each had one class, the fixed rubric and no background questions, and fitted no strata."""
    alias = schema_editor.connection.alias
    studies, classes, participants = (
        apps.get_model("studies", name).objects.using(alias)
        for name in ("Study", "StudyClass", "Participant")
    )
    studies.update(rubric=RUBRIC, asks_background=False)
    studies.exclude(state="draft").update(strata_fitted=False)
    for study, classroom in studies.values_list("pk", "classroom"):
        own = classes.create(study_id=study, classroom_id=classroom)
        participants.filter(study=study).exclude(arm=None).update(study_class=own)


class Migration(migrations.Migration):
    dependencies = [("studies", "0005_classes_periods_and_background")]

    operations = [migrations.RunPython(keep_earlier_designs, migrations.RunPython.noop)]

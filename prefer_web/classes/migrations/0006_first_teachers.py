"""Each class's main teacher becomes the first of its teachers."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def fill_in(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    classroom = apps.get_model("classes", "Classroom")
    post = classroom.teachers.through
    post.objects.using(alias).bulk_create(
        post(classroom_id=class_id, user_id=teacher_id)
        for class_id, teacher_id in classroom.objects.using(alias).values_list("pk", "teacher")
    )


class Migration(migrations.Migration):
    dependencies = [("classes", "0005_several_teachers")]
    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]

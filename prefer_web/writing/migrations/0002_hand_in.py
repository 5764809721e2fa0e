"""Takes over the hand-ins of `accounts`, with their rows."""

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def detach_from_lost_essays(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    essays = apps.get_model("writing", "Essay").objects.using(alias).values("pk")
    copies = apps.get_model("writing", "HandIn").objects.using(alias)
    copies.exclude(essay_id__in=essays).update(essay_id=None)


class Migration(migrations.Migration):
    dependencies = [("writing", "0001_initial"), ("classes", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="HandIn",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("essay_id", models.PositiveBigIntegerField(null=True)),
                        ("title", models.CharField(max_length=200)),
                        ("text", models.TextField()),
                        ("accepted", models.JSONField(default=list)),
                        ("handed_in_at", models.DateTimeField(auto_now=True)),
                        (
                            "member",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="hand_ins",
                                to="classes.membership",
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["-handed_in_at"],
                    },
                ),
                migrations.AddConstraint(
                    model_name="handin",
                    constraint=models.UniqueConstraint(
                        fields=("member", "essay_id"), name="handed_in_once"
                    ),
                ),
            ]
        ),
        migrations.RunPython(detach_from_lost_essays, migrations.RunPython.noop),
    ]

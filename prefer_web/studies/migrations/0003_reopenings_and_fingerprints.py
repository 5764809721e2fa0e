import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("studies", "0002_classroom_in_classes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="answer",
            name="accepted",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="attempt",
            name="failed_lookups",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="attempt",
            name="loading",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="panel",
            name="unblinded",
            field=models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name="rater",
            name="final",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tooluse",
            name="fingerprint",
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.CreateModel(
            name="Reopening",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("old_deadline", models.DateTimeField()),
                ("ended_at", models.DateTimeField()),
                ("made_at", models.DateTimeField()),
                ("resumed_at", models.DateTimeField()),
                ("minutes", models.PositiveSmallIntegerField()),
                ("reason", models.CharField(blank=True, max_length=200)),
                (
                    "attempt",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reopenings",
                        to="studies.attempt",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Fingerprint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "tool",
                    models.CharField(
                        choices=[
                            ("prefer", "Prefer’s suggestions"),
                            ("link", "A link to another site"),
                            ("thesaurus", "The built-in plain thesaurus"),
                            ("none", "No help"),
                        ],
                        max_length=10,
                    ),
                ),
                ("digest", models.CharField(max_length=16)),
                ("parts", models.JSONField(default=dict)),
                ("labels", models.JSONField(default=dict)),
                ("at_opening", models.BooleanField(default=False)),
                ("first_seen_at", models.DateTimeField()),
                ("agreed_at", models.DateTimeField(null=True)),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fingerprints",
                        to="studies.study",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("study", "tool", "digest"), name="noted_once")
                ],
            },
        ),
    ]

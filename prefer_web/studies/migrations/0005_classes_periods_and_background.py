import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classes", "0006_first_teachers"),
        ("studies", "0004_mend_earlier_studies"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="arm",
            name="extras",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="arm",
            name="method",
            field=models.CharField(
                blank=True,
                choices=[
                    ("context", "Fitted to the sentence"),
                    ("prw", "Weighted PageRank (PRw)"),
                    ("pr", "PageRank (PR)"),
                    ("sbp", "Pivot with a syntactic constraint (SBP)"),
                    ("pivot", "Pivot probability"),
                ],
                max_length=10,
                verbose_name="Ranking method",
            ),
        ),
        migrations.AddField(
            model_name="exportrecord",
            name="with_background",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="participant",
            name="background",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="study",
            name="aided_post_test",
            field=models.BooleanField(
                default=True,
                help_text="Untick it to measure what they learned in the treatment period.",
                verbose_name="Students have their arm’s help in the post-test",
            ),
        ),
        migrations.AddField(
            model_name="study",
            name="asks_background",
            field=models.BooleanField(
                default=True, verbose_name="Ask for first language and level of English"
            ),
        ),
        migrations.AddField(
            model_name="study",
            name="background_questions",
            field=models.TextField(
                blank=True,
                help_text="One on each line, with any choices after it: Years of English | 0–3 | 4–6 | 7 or more. Choices single students out less easily than their own words.",
                max_length=5000,
                verbose_name="Other background questions",
            ),
        ),
        migrations.AddField(
            model_name="study",
            name="prefilled",
            field=models.BooleanField(
                default=True,
                help_text="A copy invites swapping words. With an empty box, students write their own.",
                verbose_name="Each answer box starts with a copy of the paragraph",
            ),
        ),
        migrations.AddField(
            model_name="study",
            name="rubric",
            field=models.TextField(
                default="",
                help_text="One level on each line, from the worst, which scores 0. A blank or unchanged answer scores 0 without a rater.",
                max_length=3000,
                verbose_name="Rubric",
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="study",
            name="strata_fitted",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="tooluse",
            name="extra",
            field=models.CharField(blank=True, max_length=12),
        ),
        migrations.AlterField(
            model_name="arm",
            name="tool",
            field=models.CharField(
                choices=[
                    ("prefer", "Prefer’s suggestions"),
                    ("link", "A link to another site"),
                    ("thesaurus", "The built-in plain thesaurus"),
                    ("none", "Nothing"),
                ],
                max_length=10,
                verbose_name="For words and phrases",
            ),
        ),
        migrations.AlterField(
            model_name="fingerprint",
            name="tool",
            field=models.CharField(
                choices=[
                    ("prefer", "Prefer’s suggestions"),
                    ("link", "A link to another site"),
                    ("thesaurus", "The built-in plain thesaurus"),
                    ("none", "Nothing"),
                    ("corrections", "Corrections"),
                    ("rewrites", "Sentence rewrites"),
                    ("coach", "The coach"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="participant",
            name="stratum",
            field=models.TextField(blank=True),
        ),
        migrations.AlterField(
            model_name="study",
            name="method",
            field=models.CharField(
                choices=[
                    ("context", "Fitted to the sentence"),
                    ("prw", "Weighted PageRank (PRw)"),
                    ("pr", "PageRank (PR)"),
                    ("sbp", "Pivot with a syntactic constraint (SBP)"),
                    ("pivot", "Pivot probability"),
                ],
                default="context",
                help_text="The editor fits them to the sentence. The paper used weighted PageRank.",
                max_length=10,
                verbose_name="How Prefer ranks its suggestions",
            ),
        ),
        migrations.AlterField(
            model_name="study",
            name="stratified",
            field=models.BooleanField(
                default=False,
                help_text="Groups come from the roster’s Section or Group column.",
                verbose_name="Balance the arms within each group of a class",
            ),
        ),
        migrations.CreateModel(
            name="ExtraJob",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tool", models.CharField(max_length=12)),
                ("text", models.TextField()),
                ("start", models.PositiveIntegerField()),
                ("end", models.PositiveIntegerField()),
                ("corrects", models.BooleanField()),
                ("findings", models.JSONField(default=list)),
                ("report", models.JSONField(null=True)),
                ("message", models.TextField(blank=True)),
                ("finished", models.BooleanField(default=False)),
                ("failed", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("watched_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("taken_at", models.DateTimeField(null=True)),
                (
                    "paragraph",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="studies.paragraph",
                    ),
                ),
                (
                    "use",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="studies.tooluse",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Period",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("weeks", models.PositiveSmallIntegerField()),
                ("starts_at", models.DateTimeField(null=True)),
                ("ends_at", models.DateTimeField(null=True)),
                ("library_changed_at", models.DateTimeField(null=True)),
                (
                    "study",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="period",
                        to="studies.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StudyClass",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "classroom",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="classes.classroom",
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="classes",
                        to="studies.study",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="participant",
            name="study_class",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="studies.studyclass",
            ),
        ),
        migrations.CreateModel(
            name="Dose",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.PositiveSmallIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("lookups", "Look-ups"),
                            ("rewrites", "Rewrites asked for"),
                            ("coach", "Attempts shown to the coach"),
                            ("accepted_phrases", "Suggestions accepted"),
                            ("accepted_corrections", "Corrections accepted"),
                            ("accepted_rewrites", "Rewrites accepted"),
                            ("practice", "Practice cards answered"),
                        ],
                        max_length=24,
                    ),
                ),
                ("count", models.PositiveIntegerField()),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="doses",
                        to="studies.participant",
                    ),
                ),
            ],
            options={
                "ordering": ["day", "kind"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("participant", "day", "kind"), name="counted_once"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="studyclass",
            constraint=models.UniqueConstraint(fields=("study", "classroom"), name="in_study_once"),
        ),
    ]

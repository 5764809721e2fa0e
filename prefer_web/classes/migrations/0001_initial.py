"""Takes over two tables of `accounts`, with their rows."""

import django.db.models.deletion
import prefer_web.classes.models
import prefer_web.core.languages
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_rename_class_tables")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Classroom",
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
                        (
                            "name",
                            models.CharField(max_length=100, verbose_name="Name of the class"),
                        ),
                        (
                            "join_code",
                            models.CharField(
                                default=prefer_web.classes.models.new_join_code,
                                max_length=8,
                                unique=True,
                            ),
                        ),
                        (
                            "joinable",
                            models.BooleanField(
                                default=True, verbose_name="Students can join with the code"
                            ),
                        ),
                        (
                            "first_language",
                            models.CharField(
                                blank=True,
                                choices=prefer_web.core.languages.language_choices,
                                help_text="Suggestions are translated into it, unless a student chooses another.",
                                max_length=12,
                                verbose_name="First language",
                            ),
                        ),
                        (
                            "rewriting",
                            models.BooleanField(
                                default=True,
                                help_text="Suggestions for words and phrases are always on.",
                                verbose_name="Students may have whole sentences rewritten",
                            ),
                        ),
                        (
                            "protected_terms",
                            models.TextField(
                                blank=True,
                                help_text="One on each line. A rewritten sentence keeps these words as they are.",
                                max_length=10000,
                                verbose_name="Protected terms",
                            ),
                        ),
                        (
                            "teacher",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.PROTECT,
                                related_name="taught_classes",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["name", "pk"],
                    },
                ),
                migrations.CreateModel(
                    name="Membership",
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
                        ("roster_name", models.CharField(blank=True, max_length=200)),
                        (
                            "number",
                            models.CharField(blank=True, max_length=100, verbose_name="Student ID"),
                        ),
                        ("email", models.CharField(blank=True, max_length=100)),
                        (
                            "group",
                            models.CharField(
                                blank=True,
                                help_text="A section or level. A study can balance its arms within each group.",
                                max_length=100,
                                verbose_name="Group",
                            ),
                        ),
                        ("joined_at", models.DateTimeField(auto_now_add=True)),
                        (
                            "classroom",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="members",
                                to="classes.classroom",
                            ),
                        ),
                        (
                            "student",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="memberships",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                ),
                migrations.AddConstraint(
                    model_name="membership",
                    constraint=models.UniqueConstraint(
                        fields=("classroom", "student"), name="member_once"
                    ),
                ),
            ]
        ),
    ]

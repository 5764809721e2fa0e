import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classes", "0006_first_teachers"),
    ]

    operations = [
        migrations.CreateModel(
            name="ListedPhrase",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("phrase", models.CharField(max_length=200)),
                ("paraphrase", models.CharField(max_length=200)),
                ("weight", models.FloatField(default=1)),
                (
                    "classroom",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="listed_phrases",
                        to="classes.classroom",
                    ),
                ),
            ],
            options={
                "ordering": ["phrase", "-weight", "pk"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("classroom", "phrase", "paraphrase"), name="listed_once"
                    )
                ],
            },
        ),
    ]

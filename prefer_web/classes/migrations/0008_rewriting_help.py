from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classes", "0007_listed_phrases"),
    ]

    operations = [
        migrations.AlterField(
            model_name="classroom",
            name="rewriting",
            field=models.BooleanField(
                default=True,
                help_text="An assignment can allow less help than its class does.",
                verbose_name="Students may have whole sentences rewritten",
            ),
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classes", "0003_makers_and_slips"),
    ]

    operations = [
        migrations.AddField(
            model_name="classroom",
            name="checking",
            field=models.CharField(
                choices=[
                    ("answers", "Underline them, and show corrections with reasons"),
                    ("marks", "Underline them and name their kind, without the answers"),
                    ("off", "Do not point them out"),
                ],
                default="answers",
                help_text="A student in several classes gets the least help that any of them allows.",
                max_length=10,
                verbose_name="Likely mistakes",
            ),
        ),
        migrations.AlterField(
            model_name="classroom",
            name="protected_terms",
            field=models.TextField(
                blank=True,
                help_text="One on each line. Corrections and rewrites leave these words as they are.",
                max_length=10000,
                verbose_name="Protected terms",
            ),
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rewrites", "0002_record_of_accepted_help")]

    operations = [
        migrations.AddField(
            model_name="rewritejob",
            name="style",
            field=models.CharField(default="same", max_length=10),
        )
    ]

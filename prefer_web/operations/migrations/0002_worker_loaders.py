from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("operations", "0001_initial")]

    # A worker writes its row afresh every few seconds, so there is nothing to carry over.
    operations = [
        migrations.RemoveField(model_name="worker", name="downloads"),
        migrations.AddField(
            model_name="worker", name="loaders", field=models.JSONField(default=list)
        ),
    ]

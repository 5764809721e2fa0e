"""The essay's number becomes a foreign key."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("writing", "0002_hand_in"), ("accounts", "0003_forget_moved_models")]

    operations = [
        migrations.RemoveConstraint("handin", "handed_in_once"),
        migrations.RenameField("handin", "essay_id", "essay"),
        migrations.AlterField(
            "handin",
            "essay",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="hand_ins",
                to="writing.essay",
            ),
        ),
        migrations.AddConstraint(
            "handin", models.UniqueConstraint(fields=("member", "essay"), name="handed_in_once")
        ),
    ]

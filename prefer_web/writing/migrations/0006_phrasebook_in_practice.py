"""`practice` takes over the phrasebook's table, with its rows."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("writing", "0005_keep_every_hand_in")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel(name="SavedPhrase")]
        )
    ]

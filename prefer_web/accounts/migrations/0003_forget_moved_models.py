"""The tables stay: `classes` and `writing` hold them now."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_rename_class_tables"),
        ("studies", "0002_classroom_in_classes"),
        ("writing", "0002_hand_in"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel("HandIn"),
                migrations.DeleteModel("Membership"),
                migrations.DeleteModel("Classroom"),
            ]
        ),
    ]

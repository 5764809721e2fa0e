"""Gives three tables the names that they have in the apps which take them over."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial"), ("studies", "0001_initial")]

    operations = [
        migrations.AlterModelTable("classroom", "classes_classroom"),
        migrations.AlterModelTable("membership", "classes_membership"),
        migrations.AlterModelTable("handin", "writing_handin"),
    ]

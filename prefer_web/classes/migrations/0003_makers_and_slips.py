"""Works out whose code made each account, and which class made each unused slip."""

from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, Min, OuterRef, Subquery

# A code makes the account and its membership in one request. Nobody signs in and types a second
# code this quickly, so a student who has left their first class gets no maker: only admins reset.
ONE_REQUEST = timedelta(seconds=3)


def fill_in(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    users = apps.get_model("accounts", "User").objects.using(alias)
    members = apps.get_model("classes", "Membership").objects.using(alias)
    first = members.filter(
        pk__in=members.values("student").annotate(first=Min("pk")).values("first")
    )

    with_account = first.filter(
        student=OuterRef("pk"),
        joined_at__gte=F("student__joined_at"),
        joined_at__lte=F("student__joined_at") + ONE_REQUEST,
    )
    users.filter(role="student", created_by=None).update(
        created_by=Subquery(with_account.values("classroom__teacher"))
    )
    first.filter(student__last_login=None).update(has_slip=True)


class Migration(migrations.Migration):
    dependencies = [("classes", "0002_former_members")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]

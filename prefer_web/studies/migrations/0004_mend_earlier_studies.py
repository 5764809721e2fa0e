from datetime import UTC, datetime
from typing import Any

from django.db import migrations

UNRECORDED = "unrecorded"


def mend_unreadable_times(apps: Any, schema_editor: Any) -> None:
    """PostgreSQL stores years before 1 and after 9999, which Python cannot read back.

    So no row is read. A time at the calendar's end meant "never", as an empty one does.
    """
    phases = apps.get_model("studies", "Phase").objects.using(schema_editor.connection.alias)
    first, last = datetime(2, 1, 1, tzinfo=UTC), datetime(9999, 1, 1, tzinfo=UTC)
    for field, long_ago in [("opens_at", 2000), ("closes_at", 2001)]:
        phases.filter(**{f"{field}__gte": last}).update(**{field: None})
        phases.filter(**{f"{field}__lt": first}).update(
            **{field: datetime(long_ago, 7, 1, tzinfo=UTC)}
        )


def note_unrecorded_fingerprints(apps: Any, schema_editor: Any) -> None:
    """Whatever a worker reports from now on differs from these, so an open study is held."""
    alias = schema_editor.connection.alias
    arms, fingerprints, uses = (
        apps.get_model("studies", name).objects.using(alias)
        for name in ("Arm", "Fingerprint", "ToolUse")
    )
    opened = arms.filter(study__opened_at__isnull=False, study__simulated=False)
    ours = opened.filter(tool__in=["prefer", "thesaurus"])
    for study, tool, when in sorted(set(ours.values_list("study", "tool", "study__opened_at"))):
        fingerprints.create(
            study_id=study,
            tool=tool,
            digest=UNRECORDED,
            at_opening=True,
            first_seen_at=when,
            agreed_at=when,
        )
    uses.filter(attempt__participant__arm__in=ours).update(fingerprint=UNRECORDED)


def note_who_has_exported(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    exports = apps.get_model("studies", "ExportRecord").objects.using(alias)
    users = apps.get_model("accounts", "User").objects.using(alias)
    unblinded = apps.get_model("studies", "Panel").unblinded.through.objects.using(alias)
    for panel, username in set(exports.values_list("study__panel", "username")):
        for user in users.filter(username=username).values_list("pk", flat=True):
            unblinded.create(panel_id=panel, user_id=user)


class Migration(migrations.Migration):
    dependencies = [("studies", "0003_reopenings_and_fingerprints")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (mend_unreadable_times, note_unrecorded_fingerprints, note_who_has_exported)
    ]

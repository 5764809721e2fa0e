from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from prefer_web.accounts.models import User
from prefer_web.classes.models import Classroom
from prefer_web.lti.links import free_classes
from prefer_web.lti.models import Platform
from prefer_web.lti.protocol.keys import own_key


class PlatformForm(forms.ModelForm):
    deployment_ids = forms.CharField(
        label=_("Deployment IDs"),
        required=False,
        max_length=100_000,
        widget=forms.Textarea({"rows": 2}),
        help_text=_("One on each line. A launch from any other is refused."),
    )
    field_order = ["issuer", "client_id", "deployment_ids"]

    class Meta:
        model = Platform
        fields = ["issuer", "client_id", "auth_url", "token_url", "keyset_url", "token_audience"]
        help_texts = {"issuer": _("Moodle calls it the platform ID. Copy it exactly.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["deployment_ids"] = "\n".join(self.instance.deployments)
        if self.instance.pk:
            # Accounts are known by it.
            self.fields["issuer"].disabled = True

    @classmethod
    def adding(cls, given: dict[str, str]) -> "PlatformForm":
        """For a client that is registered already, this keeps its deployments."""
        known = Platform.objects.filter(
            issuer=given["issuer"], client_id=given["client_id"]
        ).first()
        if known is None:
            return cls(given)
        deployments = "\n".join([*known.deployments, given["deployment_ids"]])
        kept = {"token_audience": known.token_audience}
        return cls(kept | given | {"deployment_ids": deployments}, instance=known)

    def save(self, commit: bool = True) -> Platform:
        lines = map(str.strip, self.cleaned_data["deployment_ids"].splitlines())
        self.instance.deployments = list(dict.fromkeys(filter(None, lines)))
        if "keyset_url" in self.changed_data:
            self.instance.keys, self.instance.keys_asked_at = [], None
        own_key()
        return super().save(commit)


class ClassChoiceForm(forms.Form):
    classroom = forms.ModelChoiceField(
        Classroom.objects.none(), label=_("Class"), empty_label=_("Choose")
    )

    def __init__(self, teacher: User, data: Any = None) -> None:
        super().__init__(data)
        self.classes = free_classes(teacher)
        cast(forms.ModelChoiceField, self.fields["classroom"]).queryset = self.classes

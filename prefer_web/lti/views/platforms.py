"""An admin's pages of platforms, and what a platform fetches from us."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from paraphrase_engine.errors import InputError
from prefer_web.accounts.access import require_admin
from prefer_web.accounts.views.slips import address_context
from prefer_web.lti.forms import PlatformForm
from prefer_web.lti.models import Platform, RegistrationLink
from prefer_web.lti.protocol.connections import PlatformFault
from prefer_web.lti.protocol.keys import own_keyset
from prefer_web.lti.protocol.registration import register_with
from prefer_web.lti.views.frames import keeps_opener, render_for_frame, site_of


@login_not_required
def keyset(request: HttpRequest) -> HttpResponse:
    if not (Platform.objects.exists() or RegistrationLink.objects.valid().exists()):
        raise Http404
    return JsonResponse(own_keyset())


def platform_list(request: HttpRequest) -> HttpResponse:
    require_admin(request)
    context = {
        "platforms": Platform.objects.annotate(size=Count("courses")).order_by("issuer", "pk"),
        "link": RegistrationLink.objects.valid().first(),
        "site": site_of(request),
        **address_context(request),
    }
    return render(request, "lti/platforms.html", context)


def edit(request: HttpRequest, platform_id: int | None = None) -> HttpResponse:
    require_admin(request)
    platform = None if platform_id is None else get_object_or_404(Platform, pk=platform_id)
    form = PlatformForm(request.POST or None, instance=platform)
    if not form.is_valid():
        return render(request, "lti/platform_form.html", {"form": form, "site": site_of(request)})
    messages.success(request, _("%s is saved.") % form.save())
    return redirect("lti:platforms")


@require_POST
def delete(request: HttpRequest, platform_id: int) -> HttpResponse:
    require_admin(request)
    get_object_or_404(Platform, pk=platform_id).delete()
    messages.success(request, _("The platform is removed. Its classes and accounts stay."))
    return redirect("lti:platforms")


@require_POST
def new_link(request: HttpRequest) -> HttpResponse:
    require_admin(request)
    RegistrationLink.objects.all().delete()
    if "cancel" not in request.POST:
        RegistrationLink.objects.create()
    return redirect("lti:platforms")


@login_not_required
@require_GET
@keeps_opener
def register(request: HttpRequest, token: str) -> HttpResponse:
    context: dict[str, object]
    try:
        context, status = {"platform": _register(request, token)}, 200
    except (InputError, PlatformFault) as fault:
        context, status = {"fault": fault}, 403
    return render_for_frame(request, "lti/registered.html", context, status)


def _register(request: HttpRequest, token: str) -> Platform:
    link = RegistrationLink.objects.valid().filter(token=token)
    used = InputError(_("This link is used or too old. An admin makes a new one under Platforms."))
    if not link.exists():
        raise used
    if not (configuration := request.GET.get("openid_configuration")):
        raise InputError(_("Do not open this link yourself. Paste it into Moodle or Canvas."))
    told = register_with(site_of(request), configuration, request.GET.get("registration_token", ""))
    form = PlatformForm.adding(told)
    if not form.is_valid():
        field, errors = next(iter(form.errors.items()))
        raise InputError(f"{field}: {errors[0]}")
    if not link.delete()[0]:
        raise used
    return form.save()

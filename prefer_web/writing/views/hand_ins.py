from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from prefer_web.accounts.access import gives_help, signed_in
from prefer_web.classes.access import taught_class
from prefer_web.core.paging import page_of
from prefer_web.core.refusals import refusal_shown
from prefer_web.writing import storage
from prefer_web.writing.hand_ins import hand_in, marked_pieces
from prefer_web.writing.models import HandIn
from prefer_web.writing.views.essays import own_essay


def choose_class(request: HttpRequest, essay_id: int) -> HttpResponse:
    essay = own_essay(request, essay_id)
    memberships = signed_in(request).memberships.current().select_related("classroom__teacher")
    if request.method == "POST":
        member = next((m for m in memberships if str(m.pk) == request.POST.get("member")), None)
        if member is None:
            raise Http404
        with refusal_shown(request):
            copy = hand_in(member, essay)
            messages.success(request, _("Handed in. This is what your teacher sees."))
            return redirect(copy)
        return redirect(request.path)
    copies = HandIn.objects.filter(member__in=memberships, essay=essay).order_by("handed_in_at")
    by_member = {copy.member_id: copy for copy in copies}
    classes = [(member, by_member.get(member.pk)) for member in memberships]
    return render(request, "writing/hand_in_form.html", {"essay": essay, "classes": classes})


def class_essays(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = taught_class(request, class_id)
    copies = HandIn.objects.filter(member__classroom=classroom).select_related("member__student")
    context = {"classroom": classroom, "page": page_of(request, copies.defer("text"))}
    return render(request, "writing/class_essays.html", context)


@gives_help
def show(request: HttpRequest, hand_in_id: int) -> HttpResponse:
    user = signed_in(request)
    taught = user.taught_classes.all()
    readable = HandIn.objects.filter(Q(member__student=user) | Q(member__classroom__in=taught))
    copy = get_object_or_404(
        readable.select_related("member__student", "member__classroom"), pk=hand_in_id
    )
    context = {"copy": copy, "pieces": marked_pieces(copy)}
    return render(request, "writing/hand_in.html", context)


@require_POST
def take_back(request: HttpRequest, hand_in_id: int) -> HttpResponse:
    get_object_or_404(HandIn, pk=hand_in_id, member__student=signed_in(request)).delete()
    storage.freed(signed_in(request).pk)
    messages.success(request, _("Your teacher can no longer read this copy."))
    return redirect("classes:classes")

from dataclasses import astuple

from django.contrib import messages
from django.core import signing
from django.db.models import Count, ProtectedError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from prefer_web.accounts.access import require_teacher, signed_in
from prefer_web.accounts.models import Role, User
from prefer_web.accounts.passwords import reset_passwords
from prefer_web.accounts.views.slips import address_context, show_slips
from prefer_web.classes.access import taught_class
from prefer_web.classes.enrolment import enrol, match_roster
from prefer_web.classes.forms import ClassForm, MemberForm, RosterForm
from prefer_web.classes.models import Classroom, Membership, new_join_code
from prefer_web.classes.rosters import Entry
from prefer_web.core.paging import page_of


def class_list(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if user.teaches:
        classes = user.taught_classes.annotate(size=Count("members")).order_by("name")
        return render(request, "classes/classes.html", {"classes": classes})
    memberships = user.memberships.select_related("classroom__teacher").prefetch_related("hand_ins")
    return render(request, "classes/my_classes.html", {"memberships": memberships})


def edit(request: HttpRequest, class_id: int | None = None) -> HttpResponse:
    teacher = require_teacher(request)
    classroom = Classroom(teacher=teacher) if class_id is None else taught_class(request, class_id)
    form = ClassForm(request.POST or None, instance=classroom)
    if not form.is_valid():
        return render(request, "classes/class_form.html", {"form": form, "classroom": classroom})
    messages.success(request, _("The class is saved."))
    return redirect(form.save())


def students(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = taught_class(request, class_id)
    members = classroom.members.select_related("student").order_by("group", "pk")
    context = {
        "classroom": classroom,
        "page": page_of(request, members, size=100),
        "roster": RosterForm(),
        **address_context(request),
    }
    return render(request, "classes/class_students.html", context)


@require_POST
def new_code(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = taught_class(request, class_id)
    classroom.join_code = new_join_code()
    classroom.save(update_fields=["join_code"])
    return redirect(classroom)


@require_POST
def delete(request: HttpRequest, class_id: int) -> HttpResponse:
    try:
        taught_class(request, class_id).delete()
    except ProtectedError:
        messages.error(request, _("This class has studies. Export and delete them first."))
        return redirect("classes:class", class_id)
    messages.success(request, _("The class is deleted. Students keep their accounts and essays."))
    return redirect("classes:classes")


@require_POST
def preview_roster(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = taught_class(request, class_id)
    form = RosterForm(request.POST, request.FILES)
    if not form.is_valid():
        return render(request, "classes/roster.html", {"classroom": classroom, "form": form})
    roster = form.cleaned_data["file"]
    matches = match_roster(classroom, roster.entries)
    rows = [astuple(entry) for entry in roster.entries]
    context = {
        "classroom": classroom,
        "matches": matches,
        "joining": sum(not match.in_class for match in matches),
        "skipped": roster.skipped,
        "previewed": signing.dumps(rows, salt=f"roster {class_id}", compress=True),
    }
    return render(request, "classes/roster.html", context)


@require_POST
def import_roster(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = taught_class(request, class_id)
    try:
        rows = signing.loads(request.POST.get("previewed", ""), salt=f"roster {class_id}")
    except signing.BadSignature as error:
        raise Http404 from error
    if slips := enrol(classroom, [Entry(*row) for row in rows]):
        return show_slips(request, slips, classroom)
    messages.success(request, _("The class list is up to date. Nobody needed a new account."))
    return redirect(classroom)


@require_POST
def reprint_slips(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = taught_class(request, class_id)
    waiting = User.objects.filter(
        memberships__classroom=classroom, role=Role.STUDENT, last_login=None
    )
    if slips := reset_passwords(waiting.order_by("memberships__group", "pk")):
        return show_slips(request, slips, classroom)
    messages.info(request, _("Everyone has signed in already, so nobody needs a slip."))
    return redirect(classroom)


def _member(request: HttpRequest, member_id: int) -> Membership:
    members = Membership.objects.select_related("student", "classroom")
    return get_object_or_404(
        members,
        pk=member_id,
        classroom__teacher=require_teacher(request),
        student__role=Role.STUDENT,
    )


def member(request: HttpRequest, member_id: int) -> HttpResponse:
    form = MemberForm(request.POST or None, instance=_member(request, member_id))
    if not form.is_valid():
        return render(request, "classes/member.html", {"form": form, "member": form.instance})
    return redirect(form.save().classroom)


@require_POST
def reset_password(request: HttpRequest, member_id: int) -> HttpResponse:
    found = _member(request, member_id)
    return show_slips(request, reset_passwords([found.student]), found.classroom)


@require_POST
def remove(request: HttpRequest, member_id: int) -> HttpResponse:
    found = _member(request, member_id)
    found.delete()
    messages.success(request, _("%s is no longer in the class.") % found)
    return redirect(found.classroom)

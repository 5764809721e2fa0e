from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from paraphrase_engine.errors import InputError
from prefer_web.accounts.access import require_teacher
from prefer_web.assignments import bank
from prefer_web.assignments.forms import SavedCommentForm
from prefer_web.core.forms import first_error
from prefer_web.core.middleware import sent_by_script
from prefer_web.writing import storage


def comments(request: HttpRequest) -> HttpResponse:
    """The marking page adds to the bank here too."""
    teacher, form = require_teacher(request), SavedCommentForm(request.POST or None)
    if form.is_valid():
        try:
            bank.add(teacher, form.cleaned_data["text"])
            return JsonResponse({}) if sent_by_script(request) else redirect(request.path)
        except InputError as refusal:
            form.add_error("text", str(refusal))
    if form.errors and sent_by_script(request):
        return JsonResponse({"message": first_error(form)}, status=400)
    context = {"form": form, "bank": teacher.saved_comments.all()}
    return render(request, "assignments/bank.html", context)


@require_POST
def forget(request: HttpRequest, comment_id: int) -> HttpResponse:
    teacher = require_teacher(request)
    get_object_or_404(teacher.saved_comments, pk=comment_id).delete()
    storage.freed(teacher.pk)
    return redirect("assignments:bank")

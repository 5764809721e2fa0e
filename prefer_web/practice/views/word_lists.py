"""The teacher's side of a class's word lists."""

from django.contrib import messages
from django.db.models import Count, Max, OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from paraphrase_engine.errors import InputError
from prefer_web.accounts.access import require_teacher, signed_in
from prefer_web.classes.access import taught_class
from prefer_web.practice import word_lists
from prefer_web.practice.forms import ListFileForm, WordListForm
from prefer_web.practice.models import Card, WordList
from prefer_web.practice.views.checked import checked_entries
from prefer_web.writing import storage
from prefer_web.writing.views.common_phrases import looked_up_by

MOST_OFFERED = 60


def _taught_list(request: HttpRequest, list_id: int) -> WordList:
    return get_object_or_404(WordList, pk=list_id, classroom__teachers=require_teacher(request))


def of_class(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = taught_class(request, class_id)
    cards = Card.objects.filter(
        item__word_list=OuterRef("pk"), user__memberships__classroom=classroom
    )
    students = cards.values("item__word_list").annotate(total=Count("user", distinct=True))
    lists = classroom.word_lists.annotate(
        size=Count("items"), students=Subquery(students.values("total"))
    )
    context = {
        "classroom": classroom,
        "lists": lists.order_by("-pk"),
        "members": classroom.members.count(),
    }
    return render(request, "practice/lists.html", context)


def create(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = taught_class(request, class_id)
    return _edit(request, WordList(classroom=classroom, author=signed_in(request)), {})


def edit(request: HttpRequest, list_id: int) -> HttpResponse:
    word_list = _taught_list(request, list_id)
    word_list.author = word_list.author or signed_in(request)
    newest = word_list.items.aggregate(newest=Max("pk"))["newest"]
    text = word_lists.as_text(word_lists.lines_of(word_list))
    return _edit(request, word_list, {"title": word_list.title, "text": text, "newest": newest})


def _edit(request: HttpRequest, word_list: WordList, initial: dict[str, object]) -> HttpResponse:
    keys = looked_up_by(word_list.classroom)[:MOST_OFFERED]
    looked_up = [row["key"] for row in keys if word_lists.is_phrase(row["key"])]
    form, upload = WordListForm(initial=initial, looked_up=looked_up), ListFileForm()
    notes = []
    if request.FILES or "read" in request.POST:
        # A file's lines go into the box, where the teacher sees how they were read.
        upload, typed = ListFileForm(request.POST, request.FILES), request.POST.get("text", "")
        if upload.is_valid():
            typed = f"{typed.rstrip()}\n{word_lists.as_text(upload.cleaned_data['lines'])}".lstrip()
            notes = [_("Check the lines from your file, then save."), *upload.cleaned_data["notes"]]
        initial = {name: request.POST.get(name) for name in ("title", "newest")}
        initial["picked"] = request.POST.getlist("picked")
        form = WordListForm(initial=initial | {"text": typed}, looked_up=looked_up)
    elif request.method == "POST":
        form = WordListForm(request.POST, looked_up=looked_up)
        if form.is_valid():
            word_list.title = form.cleaned_data["title"]
            try:
                word_list.classroom.require_current()
                lines = form.cleaned_data["lines"]
                lines += word_lists.added_since(word_list, form.cleaned_data["newest"], lines)
                word_lists.save_list(word_list, lines)
                return redirect(word_list)
            except InputError as refusal:
                form.add_error(None, str(refusal))
    context = {"classroom": word_list.classroom, "form": form, "upload": upload, "notes": notes}
    return render(request, "practice/list_form.html", context | {"word_list": word_list})


def progress(request: HttpRequest, list_id: int) -> HttpResponse:
    word_list = _taught_list(request, list_id)
    context = checked_entries(request, list(word_list.items.all())) | {
        "classroom": word_list.classroom,
        "word_list": word_list,
        "size": word_list.items.filter(usable=True).count(),
        "students": word_lists.progress(word_list),
    }
    return render(request, "practice/progress.html", context)


@require_POST
def delete(request: HttpRequest, list_id: int) -> HttpResponse:
    word_list = _taught_list(request, list_id)
    word_list.delete()
    if word_list.author_id:
        storage.freed(word_list.author_id)
    messages.success(request, _("The list is deleted."))
    return redirect("practice:lists", word_list.classroom_id)

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from paraphrase_engine.errors import InputError
from prefer_web.classes.access import taught_class
from prefer_web.classes.forms import EntryForm, ListFileForm
from prefer_web.classes.phrase_lists import add_entries, entries_of
from prefer_web.core.forms import storable
from prefer_web.core.paging import page_of


def show(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = taught_class(request, class_id)
    is_typed = "phrase" in request.POST
    typed = EntryForm(request.POST if is_typed else None)
    uploaded = request.method == "POST" and not is_typed
    upload = ListFileForm(request.POST, request.FILES) if uploaded else ListFileForm()
    if (form := typed if is_typed else upload).is_valid():
        try:
            entries, notes = form.read()
            messages.success(request, _("Paraphrases added: %d.") % add_entries(classroom, entries))
        except InputError as mistake:
            form.add_error(None, str(mistake))
        else:
            for note in notes:
                messages.warning(request, note)
            return redirect(request.path)
    page = page_of(request, list(entries_of([class_id]).items()), size=100)
    context = {"classroom": classroom, "typed": typed, "upload": upload, "page": page}
    return render(request, "classes/phrase_list.html", context)


@require_POST
def remove(request: HttpRequest, class_id: int) -> HttpResponse:
    listed = taught_class(request, class_id).listed_phrases.all()
    if "all" not in request.POST:
        listed = listed.filter(phrase=storable(request.POST.get("phrase", "")))
    listed.delete()
    return redirect("classes:phrase_list", class_id)

"""Look-up and save times while `serve` is idle, and while its workers build a corpus."""

import argparse
import itertools
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.services import wait_until
from benchmarks.site import scratch_site, summary, timed_post
from paraphrase_engine.english.spans import word_spans

IDLE_SECONDS = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="a parallel corpus")
    paths = parser.parse_args().files
    with scratch_site() as site:
        from prefer_web.accounts.models import Role, User
        from prefer_web.library.access import current_library
        from prefer_web.library.models import Job
        from prefer_web.writing.models import Essay

        site.serve()
        visitor = site.visitor(User.objects.create(username="admin", role=Role.ADMIN))
        visitor.post("/essays/new/")
        essay = f"/essays/{Essay.objects.get().pk}"
        sentences = itertools.cycle(each.text for each in current_library().examples(["the"], 2000))
        saves = itertools.count(1)

        def write(label: str, go_on: Callable[[], bool]) -> None:
            """Twice a second: save, then look up the longest word of a new sentence."""
            looked, saved = [], []
            while go_on():
                text = next(sentences)
                draft = {"text": text, "revision": Essay.objects.get().revision, "window": "one"}
                saved.append(
                    timed_post(visitor, f"{essay}/save/", draft | {"sequence": next(saves)})
                )
                word = max(word_spans(text), key=lambda span: span.end - span.start)
                selection = {"text": text, "selected": word.of(text), **vars(word)}
                looked.append(timed_post(visitor, f"{essay}/look-up/", selection))
                time.sleep(0.5)
            errors = sum(status != 200 for status, _ in looked + saved)
            print(f"{label}: {errors} errors")
            print(f"  look-ups: {summary([ms for _, ms in looked])}")
            print(f"  saves: {summary([ms for _, ms in saved])}")

        idle_until = time.monotonic() + IDLE_SECONDS
        write("Idle", lambda: time.monotonic() < idle_until)
        files = [("uploads", (path.name, path.read_bytes())) for path in paths]
        visitor.post("/library/add/upload/", data={"name": "corpus"}, files=files)
        wait_until(lambda: not Job.objects.get().is_active, 300, "the preview")
        visitor.post(f"/library/jobs/{Job.objects.get().pk}/approve/")
        started = time.monotonic()
        write("Building", lambda: Job.objects.get().is_active)
        job = Job.objects.get()
        print(f"Build: {job.state} after {time.monotonic() - started:.0f} s. {job.error}")


if __name__ == "__main__":
    main()

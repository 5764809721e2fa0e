"""How long a later start takes, and what the browser, web server and queue add to a look-up."""

import json
import subprocess
import time

from playwright.sync_api import sync_playwright

from benchmarks.chromium import launch_chromium
from benchmarks.site import PREFER, scratch_site, summary
from paraphrase_engine.english.spans import Span, word_spans

STARTS = 3
LOOKUPS = 40

# From the selection to the first frame drawn with its answer.
_SELECT = """([start, end]) => new Promise((resolve) => {
    const text = document.getElementById("essay"), began = performance.now();
    new MutationObserver((_, observer) => {
        if (!document.querySelector(`.answer[data-start="${start}"]`)) return;
        observer.disconnect();
        requestAnimationFrame(() => resolve(performance.now() - began));
    }).observe(document.querySelector("#panel .results"), { childList: true });
    text.focus();
    text.setSelectionRange(start, end);
})"""


def engine_milliseconds(text: str, spans: list[Span]) -> list[float]:
    lines = "\n".join(json.dumps({"text": text, "start": s.start, "end": s.end}) for s in spans)
    output = subprocess.check_output([*PREFER, "suggest", "--jsonl"], input=lines, text=True)
    return [json.loads(line)["ms"] for line in output.splitlines()]


def main() -> None:
    with scratch_site() as site, sync_playwright() as playwright:
        from prefer_web.accounts.models import User
        from prefer_web.writing.essays import create_sample_essay

        essay = create_sample_essay(User.objects.create(username="student"))
        spans = [span for span in word_spans(essay.text) if span.end - span.start > 4][:LOOKUPS]
        engine = engine_milliseconds(essay.text, spans)
        for _ in range(STARTS):
            site.stop()
            began = time.monotonic()
            site.serve()
            print(f"Ready in {time.monotonic() - began:.1f} s")

        page = launch_chromium(playwright).new_page()
        session = site.visitor(essay.owner).cookies["sessionid"]
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
        page.goto(site.url + essay.get_absolute_url())
        browser = [page.evaluate(_SELECT, [span.start, span.end]) for span in spans]
        print(f"Engine alone: {summary(engine)}")
        print(f"Selection to panel: {summary(browser)}")
        print(f"Difference: {summary([b - e for b, e in zip(browser, engine, strict=True)])}")


if __name__ == "__main__":
    main()

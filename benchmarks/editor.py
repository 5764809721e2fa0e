"""How long a later start takes, what the browser, web server and queue add to a look-up, and how
long the check of an essay takes.
"""

import argparse
import json
import subprocess
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.checks import learner_essays
from benchmarks.chromium import launch_chromium
from benchmarks.site import PREFER, scratch_site, summary
from paraphrase_engine.english.spans import Span, word_spans

STARTS = 3
LOOKUPS = 40
CHECKS = 5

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


# From the click to the first frame with an underline, if there is one, and to the check's end.
_CHECK = """() => new Promise((resolve) => {
    const box = document.getElementById("check"), began = performance.now();
    let first = null;
    function look() {
        if (document.querySelector(".layer .mistake")) first ??= performance.now() - began;
        const ended = box.querySelector(
            ":is([data-state=done], [data-state=nothing], [data-state=partly]):not([hidden])"
        );
        if (ended) resolve([first, performance.now() - began]);
        else setTimeout(() => requestAnimationFrame(look), 20);
    }
    box.querySelector("[aria-pressed]").click();
    look();
})"""


def time_checks(page: Page, addresses: list[str]) -> None:
    """The first essay is not timed: it waits for the models to load."""
    timings = []
    for address in addresses:
        page.goto(address)
        timings.append(page.evaluate(_CHECK))
    firsts, ends = zip(*timings[1:], strict=True)
    print(f"Check of 300 words, first mark: {summary([each for each in firsts if each])}")
    print(f"Check of 300 words, finished: {summary(ends)}; longest {max(ends):.0f} ms")


def engine_milliseconds(text: str, spans: list[Span]) -> list[float]:
    lines = "\n".join(json.dumps({"text": text, "start": s.start, "end": s.end}) for s in spans)
    # As the panel's first answer, which does not wait for the backbone.
    command = [*PREFER, "suggest", "--jsonl", "--corrections=quick"]
    output = subprocess.check_output(command, input=lines, text=True)
    return [json.loads(line)["ms"] for line in output.splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checks", type=Path, help='learners\' writing, in lines of {"text"}')
    options = parser.parse_args()
    texts = learner_essays(options.checks, CHECKS + 1) if options.checks else []
    with scratch_site() as site, sync_playwright() as playwright:
        from prefer_web.accounts.models import User
        from prefer_web.writing.essays import create_essay, create_sample_essay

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
        if essays := [create_essay(essay.owner, text=text) for text in texts]:
            time_checks(page, [site.url + each.get_absolute_url() for each in essays])


if __name__ == "__main__":
    main()

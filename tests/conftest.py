import os
import signal

from hypothesis import settings

# A shell's background job ignores Ctrl+C, and the commands that tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Tests run many processes with models at once, whose threads would only wait for each other.
os.environ["OMP_NUM_THREADS"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")

pytest_plugins = [
    f"tests.support.{name}"
    for name in (
        "people",
        "platform",
        "workers",
        "browser",
        "editor",
        "studies",
        "assignments",
        "coach",
        "school",
        "corrections",
        "rewriting",
        "tiny_phrase_models",
        "checks",
        "mock_chat_server",
    )
]

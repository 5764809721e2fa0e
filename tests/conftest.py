from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")

pytest_plugins = ["tests.support.people", "tests.support.workers", "tests.support.browser"]

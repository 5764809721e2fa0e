"""The ready-made sources."""

import tomllib
from typing import Any

from django.conf import settings


def passages() -> dict[str, dict[str, Any]]:
    """By name, easiest first. Each has a "level", and the rest are an assignment's fields."""
    return tomllib.loads((settings.FIXTURES_DIR / "passages.toml").read_text(encoding="utf-8"))


def fields_of(name: str) -> dict[str, Any]:
    return {field: value for field, value in passages().get(name, {}).items() if field != "level"}

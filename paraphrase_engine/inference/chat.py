"""How a chat model expects a conversation to be written, by its maker's template."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path

from jinja2.sandbox import ImmutableSandboxedEnvironment

from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.networks.checkpoint import read_config

# Says which tokens a model was trained on. Only transformers knows this tag.
_TRAINING_MARK = re.compile(r"\{%-? *(?:end)?generation *-?%\}\n?")
# Some templates tell the date. The prompt must stay the same, since its reading is kept.
_OPTIONS = {
    "add_generation_prompt": True,
    "enable_thinking": False,
    "strftime_now": date(2025, 1, 1).strftime,
}


class ChatFormat:
    def __init__(self, folder: Path) -> None:
        config, apart = read_config(folder, "tokenizer_config.json"), folder / "chat_template.jinja"
        source = apart.read_text("utf-8") if apart.exists() else config.get("chat_template")
        self._tokens = {
            name: token["content"] if isinstance(token, dict) else token
            for name, token in config.items()
            if name in ("bos_token", "eos_token") and token
        }
        if not isinstance(source, str) or "eos_token" not in self._tokens:
            raise InputError(f"The model in {folder} is not a chat model.")
        self.end = self._tokens["eos_token"]
        # As transformers sets it up, which takes seconds to import.
        self._template = ImmutableSandboxedEnvironment(
            trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
        ).from_string(_TRAINING_MARK.sub("", source))

    def prompt(self, messages: Sequence[Mapping[str, str]]) -> str:
        return self._template.render(messages=messages, **_OPTIONS, **self._tokens)

"""In a worker: what this process answers a tool's look-ups with."""

import hashlib
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from django.conf import settings

import paraphrase_engine
from paraphrase_engine.phrases.answers import Method
from prefer_web.studies.models import Tool
from prefer_web.studies.treatment.code_digest import code_parts

if TYPE_CHECKING:
    from paraphrase_engine.phrases.suggester import Suggester

ENTRIES = {
    Tool.PREFER: [
        "paraphrase_engine.phrases.suggester",
        "paraphrase_engine.phrases.evidence.usage",
    ],
    Tool.THESAURUS: ["prefer_web.studies.treatment.thesaurus", "paraphrase_engine.library.lookup"],
    Tool.CORRECTIONS: ["paraphrase_engine.corrections.models"],
    Tool.REWRITES: ["paraphrase_engine.sentences.models"],
    Tool.COACH: ["paraphrase_engine.coach.comparison", "paraphrase_engine.coach.models"],
}


class Report(TypedDict):
    """The fields of a Fingerprint that the worker knows."""

    parts: dict[str, str]
    labels: dict[str, str]


@cache
def code_reports() -> dict[str, Report]:
    """Taken as the worker starts: an upgrade changes the files, but not a running process."""
    root, labels = Path(paraphrase_engine.__file__).parents[1], {"release": _release()}
    return {
        tool: Report(parts=code_parts(root, entries), labels=labels)
        for tool, entries in ENTRIES.items()
    }


def _release() -> str:
    try:
        return metadata.version("prefer")
    except metadata.PackageNotFoundError:
        return ""


def extra_report(tool: str) -> Report:
    """From the settings, since the worker that is asked before a test does not load the models."""
    from paraphrase_engine.inference.snapshots import hub_address
    from prefer_web.coach.readers import coach_models
    from prefer_web.library.correctors import correction_models

    engine = Path(paraphrase_engine.__file__).parent
    if tool == Tool.COACH:
        models, weights = list(coach_models().values()), [engine / "coach"]
    else:
        models = list(correction_models().values())
        weights = [settings.CORRECTION_WEIGHTS or engine / "corrections"]
    if tool == Tool.REWRITES:
        models += [settings.ENTAILMENT_MODEL]
        own = (settings.ADAPTER, settings.REWRITE_WEIGHTS)
        weights += [engine / "sentences", settings.KEEP_LAYERS, *filter(None, own)]
    names = ["@".join(hub_address(each) or [each]) for each in models]
    if settings.CHAT_URL and tool != Tool.COACH:
        names.append(f"{settings.CHAT_MODEL} on a model server")
    code = code_reports()[tool]
    parts = {"weights": _digest_of(*weights), "models": ", ".join(names)}
    return Report(parts=code["parts"] | parts, labels=code["labels"])


@cache
def _digest_of(*paths: Path) -> str:
    """Of weights files, and of those in folders."""
    digest = hashlib.sha256()
    for path in paths:
        for file in [path] if path.is_file() else sorted(path.rglob("*.safetensors")):
            digest.update(file.read_bytes())
    return digest.hexdigest()


def suggester_report(suggester: "Suggester", method: str) -> Report:
    """The paper's methods use neither weights nor models."""
    code = code_reports()[Tool.PREFER]
    if method != Method.CONTEXT or suggester.models is None:
        return code
    snapshots = sorted(suggester.models.snapshots.items())
    parts = {
        "weights": suggester.weights.digest,
        "models": ", ".join(f"{role} {snapshot.digest}" for role, snapshot in snapshots),
        "precision": str(suggester.models.backend.precision),
    }
    names = ", ".join(f"{role} {snapshot.address}" for role, snapshot in snapshots)
    return Report(parts=code["parts"] | parts, labels=code["labels"] | {"model_names": names})

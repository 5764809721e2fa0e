"""From a request to a finished source file, or to a preview of one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Any

from paraphrase_engine.errors import InputError
from paraphrase_engine.library.builds.download import fetch
from paraphrase_engine.library.builds.recipes import RECIPES
from paraphrase_engine.library.builds.request import Request
from paraphrase_engine.library.builds.starter import STARTER
from paraphrase_engine.library.builds.writer import SourceWriter, writing
from paraphrase_engine.library.corpus.shards import example_of
from paraphrase_engine.library.corpus.table import write_corpus
from paraphrase_engine.library.files import InputFile, input_files
from paraphrase_engine.library.formats.reader import Reader
from paraphrase_engine.library.formats.recogniser import Kind, Plan, recognise
from paraphrase_engine.library.records import Description, Register
from paraphrase_engine.progress import Progress, no_progress

# A phrase table is sorted, so it starts with thousands of unlikely pairs that begin with a comma.
PREVIEW_READS = {Kind.BILINGUAL: 30_000}
PREVIEW_SHOWS = 8


@dataclass(frozen=True)
class Preview:
    format: str
    kind: str
    language: str
    files: list[str]
    rows: list[list[str]]
    skipped: list[str]
    skipped_count: int
    notes: list[str]
    code_page: str


def _nothing_usable(files: list[InputFile]) -> InputError:
    names = ", ".join(file.name for file in files[:5])
    return InputError(f"{names}: there is no usable English phrase or sentence.")


def _require_aligner() -> None:
    if not find_spec("thot"):
        raise InputError(
            "Parallel text needs the word aligner sil-thot, which is not installed: it has no "
            "package for Linux on ARM. Add the text together with its word links, or add a "
            "Moses phrase table."
        )


def _plan(reader: Reader, files: list[InputFile], request: Request) -> Plan:
    plan = recognise(reader, files, request.language)
    if plan.kind is Kind.PARALLEL and plan.format != "aligned":
        if not request.paraphrases and not find_spec("thot"):
            # The words' translations are lost, but those of the sentences need no aligner.
            found = (example_of(english, other, plan.language) for english, other, _ in plan.rows())
            return replace(plan, kind=Kind.EXAMPLES, rows=lambda: filter(None, found))
        _require_aligner()
    return plan


def _shown(kind: Kind, row: tuple[Any, ...]) -> list[str]:
    columns = {Kind.EXAMPLES: 1, Kind.PARALLEL: 2}.get(kind, 3)
    return [f"{cell:.2g}" if isinstance(cell, float) else cell[:300] for cell in row[:columns]]


def preview(request: Request) -> Preview:
    """Reads only the start of the files."""
    reader = Reader(request.encoding)
    files = input_files([Path(path) for path in request.files])
    plan = _plan(reader, files, request)
    rows = list(islice(plan.rows(), PREVIEW_READS.get(plan.kind, 400)))
    if plan.kind is Kind.BILINGUAL:
        rows = [row for row in rows if row[1][0].isalpha() and min(row[2:]) >= 0.2] or rows
    if not rows:
        raise _nothing_usable(files)
    spread = rows[:: max(len(rows) // PREVIEW_SHOWS, 1)][:PREVIEW_SHOWS]
    shown = [_shown(plan.kind, row) for row in spread]
    names = [file.name for file in files]
    return Preview(
        plan.format,
        plan.kind.name.lower(),
        plan.language,
        names,
        shown,
        reader.skipped,
        reader.skipped_count,
        reader.notes,
        reader.code_page,
    )


def _write_rows(
    writer: SourceWriter,
    plan: Plan,
    request: Request,
    progress: Progress,
    call_helpers: Callable[[], None],
) -> None:
    match plan.kind:
        case Kind.PARAPHRASES:
            writer.add_paraphrases(plan.rows())
        case Kind.EXAMPLES:
            writer.add_examples(plan.rows())
        case Kind.EDGES:
            writer.add_edges(plan.rows())
        case Kind.SENSE_WORDS:
            writer.add_sense_words(plan.language, plan.rows())
        case Kind.BILINGUAL:
            writer.stage_bilingual(plan.rows())
        case Kind.PARALLEL:
            write_corpus(
                writer,
                plan.rows(),
                language=plan.language,
                phrase_words=request.phrase_words,
                progress=progress,
                call_helpers=call_helpers,
            )
    if plan.kind in (Kind.BILINGUAL, Kind.PARALLEL):
        if request.paraphrases:
            writer.pivot_bilingual()
        if plan.language:
            writer.translate_bilingual(plan.language)


def write_source(
    request: Request,
    folder: Path,
    progress: Progress = no_progress,
    call_helpers: Callable[[], None] = lambda: None,
) -> Path:
    """Build in a workspace, and return the file to publish."""
    paths = [Path(path) for path in request.files]
    if request.download:
        # Europarl is refused before its download, and not after.
        if request.language and request.register == Register.SPEECH:
            _require_aligner()
        (folder / "download").mkdir()
        paths = [fetch(request.download, folder / "download", progress)]
    with writing(folder, progress) as writer:
        if not paths:
            progress("Reading", 0)
            RECIPES[request.name](writer, progress)
            writer.finish(STARTER[request.name])
            return writer.path
        reader, files = Reader(request.encoding, progress), input_files(paths)
        plan = _plan(reader, files, request)
        _write_rows(writer, plan, request, progress, call_helpers)
        if not any(count for kind, count in writer.counts.items() if kind != "sentence_pairs"):
            raise _nothing_usable(files)
        progress("Finishing", 0)
        writer.finish(
            Description(
                title=request.title or request.name,
                format=plan.format,
                licence=request.licence,
                credit=request.credit,
                languages=(plan.language,) if plan.language else (),
                skipped_count=reader.skipped_count,
                skipped=tuple(reader.skipped),
                notes=tuple(reader.notes),
                register=request.register,
            )
        )
    return writer.path

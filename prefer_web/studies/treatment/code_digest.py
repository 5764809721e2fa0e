"""A digest of the code that some modules run, which ignores edits that cannot change an answer."""

import ast
import hashlib
from collections.abc import Collection, Iterable, Iterator
from importlib import metadata
from pathlib import Path

ENGINE = "paraphrase_engine"
# They fetch and name models, which a fingerprint lists for themselves, or only report.
_FETCHERS = ("catalogue", "conversions", "digests", "downloads", "loader", "machine", "snapshots")
PLUMBING = {
    f"{ENGINE}.{name}"
    for name in ("errors", "progress", *(f"inference.{name}" for name in _FETCHERS))
}
# These hold the dictionaries, the tagger and the sentence splitter, so their versions count too.
LANGUAGE_PACKAGES = {"HanTa", "cefrpy", "lemminflect", "sentencex", "wordfreq"}
WORD_LISTS = (".txt", ".tsv", ".toml", ".json")
_NO_EFFECT = {"annotation", "returns", "type_comment", "type_ignores", "kind"}


def code_parts(root: Path, entries: Collection[str]) -> dict[str, str]:
    """Of the modules `entries` under `root`, and of all that they import from the engine."""
    trees = _reached(root, entries)
    if missing := set(entries) - set(trees):
        raise ModuleNotFoundError(f"No source for {sorted(missing)} under {root}.")
    digest = hashlib.sha256()
    for name in sorted(trees):
        digest.update(repr((name, _essence(trees[name]))).encode())
    folders = {root.joinpath(*name.split(".")[:-1]) for name in trees if name.startswith(ENGINE)}
    for name, text in sorted(each for folder in folders for each in _word_lists(root, folder)):
        digest.update(repr((name, text)).encode())
    return {"code": digest.hexdigest(), "packages": _language_packages(trees)}


def _reached(root: Path, entries: Iterable[str]) -> dict[str, ast.Module]:
    trees: dict[str, ast.Module] = {}
    waiting = list(entries)
    while waiting:
        name = waiting.pop()
        file = root.joinpath(*name.split(".")).with_suffix(".py")
        if name not in trees and name not in PLUMBING and file.name in _names_in(file.parent):
            trees[name] = ast.parse(file.read_bytes())
            waiting += (each for each in _imports(trees[name]) if each.startswith(f"{ENGINE}."))
    return trees


def _names_in(folder: Path) -> list[str]:
    """Where file names ignore case, `exists` would take the class Slot for the module slot."""
    return [path.name for path in folder.glob("*.py")]


def _imports(tree: ast.Module) -> Iterator[str]:
    """Also those inside functions. A name that is imported from a package may be a module."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _essence(node: object) -> object:
    """Without comments, layout, docstrings and types. `ast.dump` differs between Pythons."""
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if isinstance(node, list):
        return [_essence(each) for each in node if not _is_idle(each)]
    if isinstance(node, ast.AST):
        fields = ((k, _essence(v)) for k, v in ast.iter_fields(node) if k not in _NO_EFFECT)
        return type(node).__name__, [(name, value) for name, value in fields if value]
    return node


def _is_idle(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _word_lists(root: Path, folder: Path) -> Iterator[tuple[str, str]]:
    for file in folder.iterdir():
        if file.suffix in WORD_LISTS and not file.name.startswith("."):
            yield file.relative_to(root).as_posix(), file.read_text(encoding="utf-8")


def _language_packages(trees: dict[str, ast.Module]) -> str:
    imported = {name.split(".")[0] for tree in trees.values() for name in _imports(tree)}
    return ", ".join(f"{n} {metadata.version(n)}" for n in sorted(imported & LANGUAGE_PACKAGES))

"""A hook for MkDocs. It adds the README, the examples, and a page of the public docstrings to the site."""

import inspect
import typing
from pathlib import Path

from mkdocs.structure.files import File

import saddlepoint as sp
from saddlepoint.parametric.regions import Regions

ROOT = Path(__file__).parents[1]
PAGES = {"index.md": "README.md", "CHANGELOG.md": "CHANGELOG.md", "CONTRIBUTING.md": "CONTRIBUTING.md"}


def classes_in(hint):
    if inspect.isclass(hint) and hint.__module__.startswith("saddlepoint."):
        yield hint
    for part in typing.get_args(hint):
        yield from classes_in(part)


def python_page():
    modules = (sp, sp.monty, sp.search, sp.openspiel)
    sections = {
        module.__name__: [thing for name in module.__all__ if callable(thing := getattr(module, name))]
        for module in modules
    }
    public = [thing for things in sections.values() for thing in things]
    hints = (
        typing.get_type_hints(thing, localns={"Regions": Regions})["return"]
        for thing in public
        if inspect.isfunction(thing)
    )
    sections["Results"] = list(
        dict.fromkeys(one for hint in hints for one in classes_in(hint) if one not in public)
    )
    lines = ["# Python functions and results"]
    for title, things in sections.items():
        lines += [f"## {title}", *(f"::: {thing.__module__}.{thing.__name__}" for thing in things)]
    return "\n\n".join(lines)


def on_files(files, config):
    pages = {
        name: (ROOT / source).read_text(encoding="utf-8").replace("](docs/", "](")
        for name, source in PAGES.items()
    }
    for name, text in (pages | {"python.md": python_page()}).items():
        files.append(File.generated(config, name, content=text))
    for path in (ROOT / "CITATION.cff", *(ROOT / "examples").glob("*.*")):
        files.append(File.generated(config, path.relative_to(ROOT).as_posix(), abs_src_path=str(path)))
    return files


def on_page_markdown(markdown, **_):
    return markdown.replace("](../examples/", "](examples/")

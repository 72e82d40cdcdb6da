"""Fails if modules import each other in a circle or through the root, or the library names a flag."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]

ROOT = Path(__file__).resolve().parent.parent


def module_of(file: Path) -> Module:
    parts = file.with_suffix("").parts
    return parts[:-1] if parts[-1] in ("mod", "lib", "main") else parts


def paths_in(code: str, module: Module) -> Iterator[Module]:
    """The paths that start at `crate` or `super`, in full. Braces are opened one level deep."""
    for stem, braces in re.findall(r"\b((?:crate|super)(?:::\w+)*)(?:::\{([^;]*)\})?", code):
        first, *rest = stem.split("::")
        base = (*(module[:-1] if first == "super" else ()), *rest)
        names = re.findall(r"(?:^|,)\s*(\w+)", braces)
        yield from [(*base, name) for name in names] or [base] * bool(rest)


def faults(source: Path) -> Iterator[str]:
    files = {module_of(file.relative_to(source)): file for file in source.rglob("*.rs")}
    imports: dict[Module, set[Module]] = defaultdict(set)
    for module, file in files.items():
        code = re.sub(r"//.*", "", file.read_text().split("#[cfg(test)]\nmod tests {")[0])
        if source.parent.name == "boardcut" and (flag := re.search(r"(?<![\w-])--[a-z]+", code)):
            yield f"{file}: {flag[0]} is a front end's word; give a Remedy"
        for path in paths_in(code, module):
            if path[:1] not in files and re.search(
                rf"use [^;]*\b{path[0]}\b", files[()].read_text()
            ):
                yield f"{file}: {path[0]} comes through the root; name its module"
            # The two modules of one folder on the way to each, if neither holds the other.
            fork = next(
                (n for n, (a, b) in enumerate(zip(module, path, strict=False), 1) if a != b), None
            )
            if fork and path[:fork] in files:
                imports[module[:fork]].add(path[:fork])
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        yield f"{source}: a circle: " + " <- ".join("::".join(step) for step in error.args[1])


if __name__ == "__main__":
    sources = [*ROOT.glob("crates/*/src"), ROOT / "web/binding/src", ROOT / "python/src"]
    sys.exit("\n".join(fault for source in sources for fault in faults(source)) or None)

"""Holds the library's public API against `api.txt`, which has a line for each thing promised.

`--add` writes new lines into that file. No line may ever leave it, since some program relies on it.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = Any

PROMISES = Path(__file__).resolve().with_name("api.txt")
# Those that the compiler gives or takes away unasked, and that a program can name.
AUTOMATIC = {"Send", "Sync"}
# Those that a derive adds, and that no program can name.
INTERNAL = {"StructuralPartialEq", "TrivialClone"}


def document() -> Json:
    """rustdoc's JSON, of the checkout in the working folder. Only rustdoc is let be unstable."""
    with tempfile.TemporaryDirectory() as folder:
        rustdoc = Path(folder, "rustdoc")
        rustdoc.write_text('#!/bin/sh\nRUSTC_BOOTSTRAP=1 exec rustdoc "$@"\n')
        rustdoc.chmod(0o755)
        cargo = "cargo rustdoc --quiet --locked --package boardcut --lib --all-features"
        flags = "-Zunstable-options --output-format json --document-hidden-items"
        command = f"{cargo} -- {flags}".split()
        subprocess.run(command, env=os.environ | {"RUSTDOC": str(rustdoc)}, check=True)
    return json.loads(Path("target/doc/boardcut.json").read_text())


def show(value: Json) -> str:
    """A type, bound or argument, without lifetimes or the modules that its names are in."""
    match value:
        case list():
            return ", ".join(filter(None, map(show, value)))
        case str():
            return value
        case {"path": path, "args": arguments}:
            return f"{path.split('::')[-1]}{show(arguments)}".replace(", Error>", ">")
        case {"angle_bracketed": {"args": arguments, "constraints": constraints}}:
            inner = show(arguments + constraints)
            return f"<{inner}>" if inner else ""
        case {"inputs": inputs, "output": output}:
            return f"({show(inputs)})" + (f" -> {show(output)}" if output else "")
        case {"borrowed_ref": {"is_mutable": is_mutable, "type": inner}}:
            return ("&mut " if is_mutable else "&") + show(inner)
        case {"tuple": parts}:
            return f"({show(parts)})"
        case {"slice": inner}:
            return f"[{show(inner)}]"
        case {"array": {"type": inner, "len": length}}:
            return f"[{show(inner)}; {length}]"
        case {"impl_trait": bounds}:
            return f"impl({show(bounds)})"
        case {"dyn_trait": {"traits": traits}}:
            return f"dyn({show(traits)})"
        case {"name": name, "binding": binding}:
            return f"{name} = {show(binding)}"
        case {"qualified_path": {"name": name}}:
            return str(name)
        case {"trait": trait}:
            return show(trait)
        case None | {"lifetime": _} | {"outlives": _} | {"use": _}:
            return ""
    return show(list(value.values()))


def members(index: Json, item: Json, name: str) -> Iterator[str]:
    """The lines of an item, and of all that it holds."""
    ((kind, inner),) = item["inner"].items()
    shape = inner.get("kind") if kind in ("struct", "variant") else None
    body = next(iter(shape.values())) if isinstance(shape, dict) else {}
    fields = body if isinstance(body, list) else body.get("fields", [])
    ids = fields + (
        inner.get("variants", []) + inner.get("items", []) if kind != "struct_field" else []
    )
    held = [index[str(number)] for number in ids if number is not None]
    if kind == "function":
        inputs = [given for _, given in inner["sig"]["inputs"]]
        yield f"fn {name}" + show({"inputs": inputs, "output": inner["sig"]["output"]})
    elif kind in ("struct_field", "assoc_const"):
        yield f"{name}: {show(inner if kind == 'struct_field' else inner['type'])}"
    else:
        yield f"{kind} {name}"
        is_open = "non_exhaustive" in item["attrs"] or (
            isinstance(body, dict) and body.get("has_stripped_fields")
        )
        if held and kind != "trait" and not is_open:
            yield f"{name} has just " + ", ".join(member["name"] for member in held)
    for block in (index[str(number)]["inner"]["impl"] for number in inner.get("impls", [])):
        trait = show(block["trait"])
        if not trait:
            held += [index[str(number)] for number in block["items"]]
        elif trait in AUTOMATIC or not (
            block["is_synthetic"] or block["blanket_impl"] or trait in INTERNAL
        ):
            yield from [f"impl {trait} for {show(block['for'])}"] * (not block["is_negative"])
    for member in held:
        yield from members(index, member, f"{name}::{member['name']}")


def surface(index: Json, module: Json, path: str) -> Iterator[str]:
    for item in (index[str(number)] for number in module["inner"]["module"]["items"]):
        export = item["inner"].get("use")
        name = export["name"] if export else item["name"]
        yield f"use {path}::{name}"
        target = index.get(str(export["id"])) if export else item
        if target and "module" in target["inner"]:
            yield from surface(index, target, f"{path}::{name}")
        elif target:
            yield from members(index, target, name)


def main() -> str | None:
    crate = document()
    present = set(surface(crate["index"], crate["index"][str(crate["root"])], "boardcut"))
    promised = set(PROMISES.read_text().splitlines())
    if broken := promised - present:
        return "These promises are broken:\n" + "\n".join(sorted(broken))
    if "--add" in sys.argv:
        PROMISES.write_text("".join(f"{line}\n" for line in sorted(present)))
    elif new := present - promised:
        return "These are new; if they are meant, run .ci/api.py --add:\n" + "\n".join(sorted(new))
    return None


if __name__ == "__main__":
    sys.exit(main())

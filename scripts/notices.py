#!/usr/bin/env python3
"""Writes each package's THIRD-PARTY-NOTICES.txt from the licence files of what is built into it.

The files are committed, so that `pip install .` has them. They name no versions, and so change only
with the list of libraries or their texts.
"""

import argparse
import json
import re
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGETS = {
    "ninefold-py": ["x86_64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"],
    "ninefold-wasm": ["wasm32-unknown-unknown"],
}
NOTICE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
ALTERNATIVE = re.compile(r"licen[cs]e-(apache|0?bsd|zlib)", re.IGNORECASE)


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, encoding="utf-8")


def libraries(package: str) -> Iterator[tuple[str, str, Path]]:
    """The name, licence and folder of each. Macros and build scripts are not shipped."""
    targets = (f"--target={target}" for target in TARGETS[package])
    tree = cargo("tree", "-p", package, "--edges=normal,no-proc-macro", "--prefix=none", *targets)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    for crate in json.loads(cargo("metadata", "--format-version=1"))["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked:
            yield crate["name"], crate["license"], Path(crate["manifest_path"]).parent
    # The npm package bundles its devDependencies.
    manifest = ROOT / "crates" / package / "package.json"
    for name in json.loads(manifest.read_bytes())["devDependencies"] if manifest.exists() else ():
        folder = ROOT / "node_modules" / name
        yield name, json.loads((folder / "package.json").read_bytes())["license"], folder


def texts(name: str, licence: str, folder: Path) -> list[str]:
    files = sorted(path for path in folder.iterdir() if NOTICE.match(path.name) and path.is_file())
    # Where there is a choice we take MIT, which is the shortest.
    if " AND " not in licence and any(path.stem.upper() == "LICENSE-MIT" for path in files):
        files = [path for path in files if not ALTERNATIVE.match(path.name)]
    spare = ROOT / "scripts/licenses" / f"{name}.txt"
    if not files and not spare.exists():
        sys.exit(f"{name} ships no licence file: save the one from its repository as {spare}")
    return [path.read_text("utf-8") for path in files or [spare]]


def notices(package: str) -> str:
    apache = (ROOT / "LICENSE-APACHE").read_text("utf-8")
    font = (ROOT / "crates/ninefold/fonts/README.md").read_text("utf-8").split("\n\n")[0]
    parts = [("Open Sans", font), ("Open Sans", apache), ("the Rust standard library", apache)]
    for name, licence, folder in sorted(libraries(package)):
        parts += ((name, text) for text in texts(name, licence, folder))
    # Texts that differ only in their spaces are given once.
    shared: dict[str, tuple[str, dict[str, None]]] = {}
    for name, text in parts:
        shared.setdefault("".join(text.split()), (text, {}))[1][name] = None
    sections = ["Ninefold contains the work of others, under these notices and licences."]
    for text, names in shared.values():
        heading = textwrap.fill(", ".join(names), 80, break_on_hyphens=False)
        body = "\n".join(line.rstrip() for line in text.splitlines()).strip("\n")
        sections.append(f"{'=' * 80}\n{heading}\n{'=' * 80}\n\n{body}")
    return "\n\n".join(sections) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", choices=TARGETS, help="only check that this one's are current")
    checked = parser.parse_args().check
    for package in [checked] if checked else TARGETS:
        path, text = ROOT / "crates" / package / "THIRD-PARTY-NOTICES.txt", notices(package)
        if not checked:
            path.write_text(text, "utf-8", newline="\n")
        elif path.read_text("utf-8") != text:
            sys.exit(f"{path} is out of date: run scripts/notices.py")


if __name__ == "__main__":
    main()

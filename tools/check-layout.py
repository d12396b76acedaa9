#!/usr/bin/env python3
"""Fails if a source file includes a folder that tools/layout.txt does not allow it."""
import re
import sys
from fnmatch import fnmatch
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EVERYWHERE = ["support/base", "support/json"]
INCLUDE = re.compile(r'^#include ["<]((?:\w+/\w+|lawbook)/[^">]+)[">]', re.MULTILINE)


def folder_of(path: str) -> str:
    return "api" if path.startswith("lawbook/") else "/".join(path.split("/")[:2])


def faults(arrows: dict[str, list[str]], source: Path):
    folder = folder_of(str(source.relative_to(ROOT / "src")))
    if folder not in arrows:
        yield f"{folder} is not in the table"
        return
    for header in INCLUDE.findall(source.read_text()):
        target = folder_of(header)
        if target == folder or (target != "api" and target not in arrows):
            continue
        if header.endswith("_private.h"):
            yield f"{header} is private to {target}"
        elif not any(fnmatch(target, allowed) for allowed in arrows[folder] + EVERYWHERE):
            yield f"{folder} may not include {header}"


def main() -> int:
    lines = (ROOT / "tools/layout.txt").read_text().splitlines()
    rows = [line.split() for line in lines if line.strip() and not line.startswith("#")]
    arrows = {row[0]: row[1:] for row in rows}
    sources = sorted(p for p in (ROOT / "src").rglob("*") if p.suffix in (".c", ".h", ".cpp"))
    found = [f"{s.relative_to(ROOT)}: {fault}" for s in sources for fault in faults(arrows, s)]
    print("\n".join(found) or f"layout: {len(sources)} files follow the table")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())

"""Checks the players' ladder against HoDoKu's regression library.

Usage: check-techniques.py REGLIB BINARY

A case counts as found if one step of its technique makes all of its changes. Chains with almost
locked sets as nodes are left out, like the techniques that the ladder lacks.
"""

import json
import subprocess
import sys
from pathlib import Path

CODES = {
    "full-house": "0000",
    "hidden-single": "0002",
    "naked-single": "0003",
    "pointing": "0100",
    "claiming": "0101",
    "naked-pair": "0110 0200",
    "naked-triple": "0111 0201",
    "naked-quad": "0202",
    "hidden-pair": "0210",
    "hidden-triple": "0211",
    "hidden-quad": "0212",
    "x-wing": "0300",
    "swordfish": "0301",
    "jellyfish": "0302",
    "finned-x-wing": "0310 0320",
    "finned-swordfish": "0311 0321",
    "finned-jellyfish": "0312 0322",
    "skyscraper": "0400",
    "two-string-kite": "0401",
    "empty-rectangle": "0402",
    "turbot-fish": "0403",
    "simple-colouring": "0500 0501",
    "unique-rectangle": "0600 0601 0602 0603 0604 0605",
    "hidden-rectangle": "0606",
    "bug": "0610",
    "x-chain": "0701",
    "xy-chain": "0702",
    "remote-pair": "0703",
    "aic": "0706 0707 0708 0709 0710 0711",
    "xy-wing": "0800",
    "xyz-wing": "0801",
    "w-wing": "0803",
    "als-xz": "0901",
    "als-xy-wing": "0902",
    "sue-de-coq": "1101",
}
WITH_SETS_AS_NODES = {"0709-2", "0710-3", "0710-4", "0711-3", "0711-4"}


def changes(step: dict[str, list[dict[str, int]]]) -> set[str]:
    listed = step["eliminations"] + step["placements"]
    return {f"{it['digit']}{it['row'] + 1}{it['col'] + 1}" for it in listed}


def check(technique: str, cases: list[list[str]], binary: str) -> bool:
    command = [binary, "steps", "--technique", technique, "--format", "json"]
    text = "\n".join(":".join(case) for case in cases)
    replies = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    wanted = found = exact = forbidden = 0
    for case, reply in zip(cases, replies.stdout.splitlines(), strict=True):
        steps = [changes(step) for step in json.loads(reply).get("steps", [])]
        goal = set(case[5].split() + case[6].split())
        if case[1].endswith("-x"):
            forbidden += any(goal <= step for step in steps)
        else:
            wanted += 1
            found += any(goal <= step for step in steps)
            exact += goal in steps
    print(f"{technique}: {found} of {wanted}, {exact} exactly; {forbidden} that must not be found")
    return wanted > 0 and found >= 0.95 * wanted and forbidden == 0


def main(library: str, binary: str) -> int:
    lines = Path(library).read_text(encoding="latin-1").splitlines()
    cases = [line.split(":") for line in lines if line.startswith(":")]
    cases = [case for case in cases if case[1] not in WITH_SETS_AS_NODES]
    passed = [
        check(technique, [it for it in cases if it[1].split("-")[0] in codes.split()], binary)
        for technique, codes in CODES.items()
    ]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

#!/usr/bin/env python3
"""Implications that need an infinite countermodel, or that Vampire leaves open."""
import json
import sys

from common import LAWBOOK, data, fresh_book, timed

SECONDS = sys.argv[1] if len(sys.argv) > 1 else 10

for name in ("infinite-only-820", "vampire-open-1062", "austin-130"):
    path = data(f"equations/{name}.jsonl")
    seconds, output = timed(LAWBOOK, "decide", path, "--json", "--brief", "--timeout", SECONDS, *fresh_book())
    verdicts = [json.loads(line)["verdict"] for line in output.splitlines()]
    known = [json.loads(line).get("answer") for line in path.read_text().splitlines()]
    wrong = sum(answer is not None and verdict == str(not answer).lower() for verdict, answer in zip(verdicts, known))
    print(f"{name}: {verdicts.count('true') + verdicts.count('false')} decided, {wrong} wrong, in {seconds:.0f} s", flush=True)

#!/usr/bin/env python3
"""The map of order 5 from an empty book, and a sample of the pairs that it leaves open, beside E."""
import json
from concurrent.futures import ThreadPoolExecutor

from common import LAWBOOK, SCRATCH, fresh_book, timed
from contest import ask_e

SAMPLE, SECONDS = 60, 5

left, sample = SCRATCH / "open.jsonl", SCRATCH / "sample.jsonl"
answer = json.loads(timed(LAWBOOK, "map", "--order", 5, "--timeout", 150, "--open", left, "--json", *fresh_book())[1])
print(f"{answer['open']} of {answer['laws'] ** 2} pairs open after {answer['seconds']:.0f} s", flush=True)
timed("shuf", "-n", SAMPLE, "-o", sample, left, check=True)

output = timed(LAWBOOK, "decide", sample, "--json", "--brief", "--timeout", SECONDS, "--no-book")[1]
ours = [{"true": True, "false": False}.get(json.loads(line)["verdict"]) for line in output.splitlines()]
with ThreadPoolExecutor(2) as pool:
    theirs = list(pool.map(lambda line: ask_e(json.loads(line), SECONDS)[1], sample.read_text().splitlines()))
print(f"of {len(ours)} of them at {SECONDS} s each, we leave {ours.count(None)} open and E {theirs.count(None)};",
      f"{sum({*pair} == {True, False} for pair in zip(ours, theirs))} disagreements")

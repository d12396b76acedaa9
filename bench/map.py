#!/usr/bin/python3
"""The map of order 4 from an empty book, against the Equational Theories Project's results."""
import gzip
import json

import numpy

from common import LAWBOOK, SCRATCH, data, fresh_book, peak_mebibytes, timed

truth = numpy.load(gzip.open(data("equations/truth-order4.npy.gz")))
matrix, book = SCRATCH / "map.npy", fresh_book()
answer = json.loads(timed(LAWBOOK, "map", "--order", 4, "--timeout", 50, "--matrix", matrix, "--json", *book)[1])
found = numpy.load(matrix)
print(f"{answer['open']} of {found.size} pairs open after {answer['seconds']:.0f} s;",
      f"{numpy.count_nonzero(found * numpy.sign(truth) < 0)} wrong")
print("open hypotheses:", *(f"E{row + 1}" for row in numpy.flatnonzero((found == 0).any(axis=1))))
for most in (220000, 22000, 2200, 220, 22):
    seconds = next((seconds for seconds, left in answer["curve"] if left <= most), None)
    print(f"  at most {most:6} open:", f"{seconds:.2f} s" if seconds else "never")
print(f"audit {timed(LAWBOOK, 'audit', *book)[0]:.2f} s;",
      f"peak {peak_mebibytes(LAWBOOK, 'map', '--order', 4, '--timeout', 5, *fresh_book()):.0f} MiB in 5 s")


def seconds_until_few_open(*options):
    curve = json.loads(timed(LAWBOOK, "map", "--order", 4, "--timeout", 6, "--json", *options)[1])["curve"]
    return next(seconds for seconds, left in curve if left <= 400)


print(f"to 400 open: {seconds_until_few_open('--jobs', 1, *fresh_book()):.2f} s on one core,",
      f"{seconds_until_few_open('--jobs', 2, *fresh_book()):.2f} s on two")

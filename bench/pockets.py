#!/usr/bin/python3
"""Scanning pockets beside NumPy, and beam search beside greedy choice. The argument is how many."""
import ctypes
import json
import statistics
import sys
import time
from pathlib import Path

import numpy

from common import LAWBOOK, SCRATCH, compare, fresh_book, start_to_end, timed

COUNT = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
generator = numpy.random.default_rng(1)


def book_of(vectors):
    book = fresh_book()
    for start in range(0, len(vectors), 100_000):
        part = vectors[start:start + 100_000]
        part.tofile(SCRATCH / "all.f32")
        (SCRATCH / "all.aisp").write_text("".join(
            f"𝔸5.1.p{start + i}@2027-01-04\n⟦Ω⟧{{}}⟦Σ⟧{{}}⟦Γ⟧{{}}⟦Λ⟧{{}}⟦Ε⟧⟨⟩\n" for i in range(len(part))))
        timed(LAWBOOK, "pocket", "put", SCRATCH / "all.aisp", "--vector", SCRATCH / "all.f32", "--risk", 0, *book, check=True)
    return book


def unit(vectors):
    return (vectors / numpy.linalg.norm(vectors, axis=-1, keepdims=True)).astype(numpy.float32)


def search_command(book, target, *options):
    target.tofile(SCRATCH / "target.f32")
    return (LAWBOOK, "pocket", "search", "--vector", SCRATCH / "target.f32", "--json", *book, *options)


def numpy_top(vectors, target):
    scores = vectors @ target
    top = numpy.argpartition(-scores, 10)[:10]
    return list(top[numpy.argsort(-scores[top])])


def seconds_of(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def library_search(book):
    """One search of the target in a session that stays open, as NumPy's vectors stay in memory."""
    library = ctypes.CDLL(str(Path(LAWBOOK).parent / "liblawbook.so"))
    library.lawbook_open.restype = library.lawbook_request_new.restype = ctypes.c_void_p
    session = ctypes.c_void_p(library.lawbook_open((ctypes.c_char_p * 3)(book[1].encode())))

    def search():
        request = ctypes.c_void_p(library.lawbook_request_new(b"pocket search"))
        for name, value in (("vector", SCRATCH / "target.f32"), ("top", 10), ("epsilon", 1)):
            library.lawbook_request_option(request, name.encode(), str(value).encode())
        assert library.lawbook_run(session, request, None) == 0
        library.lawbook_request_free(request)

    return search


vectors = unit(generator.standard_normal((COUNT, 768), dtype=numpy.float32))
start = time.perf_counter()
book = book_of(vectors)
print(f"put: {COUNT / (time.perf_counter() - start):.0f} pockets a second")
same = 0
for target in unit(generator.standard_normal((20, 768))):
    command = search_command(book, target, "--top", 10, "--epsilon", 1)
    same += [int(pocket["name"][1:]) for pocket in json.loads(timed(*command)[1])["pockets"]] == numpy_top(vectors, target)
search = library_search(book)
ours = statistics.median(seconds_of(search) for _ in range(21))
print(f"the command takes {1000 * start_to_end(*command):.1f} ms; {same} of 20 queries have NumPy's top 10, in order")
compare(f"the nearest 10 of {COUNT}", ours, "NumPy", statistics.median(seconds_of(lambda: numpy_top(vectors, target)) for _ in range(21)))

# Each pocket holds 4 of 60 skills, and a target is the sum of three pockets.
skills = numpy.linalg.qr(generator.standard_normal((768, 60)))[0].T
vectors = unit(numpy.array([skills[generator.choice(60, 4, replace=False)].sum(axis=0) for _ in range(3000)]))
book = book_of(vectors)
targets = [unit(vectors[generator.choice(len(vectors), 3, replace=False)].sum(axis=0)) for _ in range(100)]
for width, epsilon in ((1, 0.85), (5, 0.85), (5, 0.5), (5, 0.15)):
    covered = sum(json.loads(timed(*search_command(book, target, "--beam", width, "--epsilon", epsilon))[1])["covered"] for target in targets)
    print(f"a beam of {width} with ε = {epsilon} covers {covered} of {len(targets)} planted targets")

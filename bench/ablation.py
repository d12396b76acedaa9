#!/usr/bin/env python3
"""What each advisory layer does for order-5 hypotheses that it has never seen, in ticks."""
import json
import random
import shutil
import sqlite3
from pathlib import Path

from common import LAWBOOK, SCRATCH, fresh_book, timed

ORDER_5 = range(4695, 62577)
CAP = 5_000_000  # ticks; a claim that needs more counts as open
settled_by_fixed = {}


def problems(name, hypotheses, generator):
    path = SCRATCH / name
    path.write_text("".join(f"E{law} => E{generator.randrange(2, ORDER_5.stop)}\n" for law in hypotheses))
    return path


def lawbook(*words):
    return [json.loads(line) for line in timed(LAWBOOK, *words, "--json")[1].splitlines()]


def advice_alone(book):
    """A copy without the entries and models, which would answer claims by themselves."""
    copy = fresh_book()
    shutil.copytree(book[1], copy[1], dirs_exist_ok=True)
    with sqlite3.connect(Path(copy[1]) / "book.sqlite") as database:
        for table in ("entries", "names", "goals", "edges", "sources"):
            database.execute(f"DELETE FROM {table}")
        database.execute("DELETE FROM shelves WHERE shelf NOT LIKE 'advice.%'")
    return copy


def measure(label, path, book, *options):
    answers = lawbook("decide", path, "--brief", "--jobs", 1, "--timeout", 0.2, *advice_alone(book), *options)
    ticks = sorted(answer["ticks"] for answer in answers if answer["verdict"] != "open" and answer["ticks"] <= CAP)
    enough = settled_by_fixed.setdefault(path, len(ticks))
    print(f"{label:18}{len(ticks):5} of {len(answers)} settled; the cheapest {min(enough, len(ticks))} took",
          f"{sum(ticks[:enough]) / 1e6:.1f} million ticks", flush=True)


def accept(book, *learn):
    lawbook("review", "accept", *(proposal["id"] for proposal in lawbook("learn", *learn, *book)), *book)


generator = random.Random(1)
hypotheses = generator.sample(ORDER_5, 12000)
training, unseen = problems("training", hypotheses[:8000], generator), problems("unseen", hypotheses[8000:], generator)
trained = fresh_book()
lawbook("decide", training, "--brief", "--timeout", 0.2, "--schedule", "fixed", *trained)
for schedule in ("fixed", "lite", "spectral"):
    measure(schedule, unseen, trained, "--schedule", schedule)
measure("lite, curriculum", unseen, trained, "--curriculum")
with_habits = advice_alone(trained)
accept(with_habits, "habits")
measure("fixed, habits", unseen, with_habits, "--schedule", "fixed")
accept(trained, "digest")
measure("lite, motifs", unseen, trained)

# The agents hunt the claims that a quick search leaves open.
pool = problems("pool", generator.sample(ORDER_5, 30000), generator)
left = [answer["claim"] + "\n" for answer in lawbook("decide", pool, "--brief", "--timeout", 0.005, "--no-book")
        if answer["verdict"] == "open"]
(SCRATCH / "hunted").write_text("".join(left[::2]))
(SCRATCH / "new").write_text("".join(left[1::2]))
evolved = fresh_book()
lawbook("agents", "run", SCRATCH / "hunted", "--timeout", 30, *evolved)


def settled_by(book, population):
    lawbook("agents", "run", SCRATCH / "new", "--population", population, "--timeout", 30, *book)
    answers = lawbook("decide", SCRATCH / "new", "--brief", "--timeout", 0, *book)
    return {answer["claim"] for answer in answers if answer["verdict"] != "open"}


by_founders, by_evolved = settled_by(fresh_book(), 0), settled_by(advice_alone(evolved), 24)
print(f"of {len(left[1::2])} hard unseen claims, the founders settle {len(by_founders)} and the evolving agents",
      f"{len(by_evolved)}, of which {len(by_evolved - by_founders)} are not the founders'")

#!/usr/bin/env python3
"""The problems of problems.txt, on one core at 10 s each, beside E."""
import re
from concurrent.futures import ThreadPoolExecutor

from common import LAWBOOK, ROOT, SCRATCH, timed

SECONDS = 10


def write_problems(folder):
    theories, paths = {}, []
    for line in (ROOT / "bench/problems.txt").read_text().splitlines():
        if line.startswith("theory "):
            name, *bases = line.split()[1:]
            axioms = theories[name] = [axiom for base in bases for axiom in theories[base]]
        elif line.startswith("  "):
            axioms.append(line.strip())
        elif "=>" in line and not line.startswith("#"):
            name, theory, extra, goal = re.fullmatch(r"(\S+) (\S+):(.*)=> (.*)", line).groups()
            clauses = theories[theory] + [axiom for axiom in extra.split(";") if axiom.strip()]
            text = "".join(f"cnf(a{i}, axiom, {clause}).\n" for i, clause in enumerate(clauses))
            paths.append(folder / f"{name}.p")
            paths[-1].write_text(f"{text}cnf(goal, negated_conjecture, {goal.replace('=', '!=')}).\n")
    return paths


def attempt(*command):
    seconds, output = timed(*command)
    status = re.search(r"SZS status (Unsatisfiable|Satisfiable)", output)
    return (status[1] if status else "-"), seconds


def race(path):
    return (attempt(LAWBOOK, "decide", path, "--format", "szs", "--no-book", "--jobs", 1, "--timeout", SECONDS),
            attempt("eprover", "--auto", "--silent", f"--cpu-limit={SECONDS}", path))


if __name__ == "__main__":
    paths = write_problems(SCRATCH)
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(race, paths))
    for path, (ours, theirs) in zip(paths, results):
        print(f"{path.stem:32}{ours[0]:14}{ours[1]:7.3f} s   E: {theirs[0]:14}{theirs[1]:7.3f} s")
    both = [(ours, theirs) for ours, theirs in results if "-" not in (ours[0], theirs[0])]
    print(f"of {len(paths)}: we solve {sum(ours[0] != '-' for ours, _ in results)},",
          f"E {sum(theirs[0] != '-' for _, theirs in results)};",
          f"on the {len(both)} that both solve, {sum(ours[1] for ours, _ in both):.2f} s",
          f"against {sum(theirs[1] for _, theirs in both):.2f} s;",
          f"{sum(ours[0] != theirs[0] for ours, theirs in both)} disagreements")

#!/usr/bin/env python3
"""sair-1669.jsonl from an empty book and from memory, beside E, and its certificates in Lean."""
import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

from common import LAWBOOK, SCRATCH, compare, data, fresh_book, median_time, start_to_end, timed

E_SECONDS = 1


def prefix(side):
    """A side of a law as a TPTP term."""
    side = re.sub(r"\w", lambda name: name[0].upper(), side.replace("◇", "*").replace(" ", ""))
    atom = r"(\w|m<[^*()]*>)"
    while "*" in side:
        side = re.sub(rf"\({atom}\*{atom}\)|^{atom}\*{atom}$", lambda m: f"m<{m[1] or m[3]},{m[2] or m[4]}>", side)
    return side.replace("<", "(").replace(">", ")")


def closed(law):
    equation = " = ".join(map(prefix, law.split("=")))
    return f"![{','.join(sorted(set(re.findall('[A-Z]', equation))))}]: {equation}"


def ask_e(problem, seconds=E_SECONDS):
    """The seconds that E took, and True, False or None."""
    text = f"fof(h, axiom, {closed(problem['equation1'])}).\nfof(g, conjecture, {closed(problem['equation2'])}).\n"
    spent, output = timed("eprover", "--auto", "--silent", f"--cpu-limit={seconds}", input=text)
    return spent, True if "status Theorem" in output else False if "status CounterSatisfiable" in output else None


if __name__ == "__main__":
    path = data("equations/sair-1669.jsonl")
    problems = [json.loads(line) for line in path.read_text().splitlines()]
    book = fresh_book()
    seconds, output = timed(LAWBOOK, "decide", path, "--json", "--brief", *book)
    verdicts = [json.loads(line)["verdict"] for line in output.splitlines()]
    right = sum(verdict == str(problem["answer"]).lower() for verdict, problem in zip(verdicts, problems))
    print(f"{right} of {len(problems)} right and {verdicts.count('open')} open in {seconds:.2f} s;",
          f"from memory {median_time(3, LAWBOOK, 'decide', path, '--brief', *book):.2f} s;",
          f"one remembered claim {1000 * start_to_end(LAWBOOK, 'show', problems[0]['equation1'], problems[0]['equation2'], *book):.1f} ms")

    true = [problem for problem in problems if problem["answer"]]
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(ask_e, true))
    proved = [(problem, spent) for problem, (spent, verdict) in zip(true, results) if verdict]
    (SCRATCH / "proved.jsonl").write_text("".join(json.dumps(problem) + "\n" for problem, _ in proved))
    compare(f"the {len(proved)} of {len(true)} true ones that E proves in {E_SECONDS} s, on two cores",
            timed(LAWBOOK, "decide", SCRATCH / "proved.jsonl", "--brief", "--jobs", 2, *fresh_book())[0],
            "E", sum(spent for _, spent in proved) / 2)

    if shutil.which("lean"):
        timed(LAWBOOK, "decide", path, "--lean", SCRATCH / "All.lean", *fresh_book())
        seconds, output = timed("lean", SCRATCH / "All.lean", check=True)
        print(f"Lean accepts their certificates in {seconds:.0f} s, with {len(output.splitlines())} lines of messages")

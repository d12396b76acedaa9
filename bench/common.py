"""What the benchmarks share: the program, the outside data, peers from npm, and a stopwatch."""
import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LAWBOOK = str(Path(os.environ.get("LAWBOOK", ROOT / "build/lawbook")).resolve())
_scratch = tempfile.TemporaryDirectory(prefix="lawbook-bench-")
SCRATCH = Path(_scratch.name)
os.environ["LAWBOOK_HOME"] = str(SCRATCH / "book")


def data(name):
    """A file of the outside data. Without it, the benchmark ends."""
    path = Path(os.environ.get("LAWBOOK_DATA", ROOT.parent / "shared/data")) / name
    if not path.exists():
        print(f"skipped: {name} is not under $LAWBOOK_DATA")
        sys.exit(0)
    return path


def node_modules():
    """The folder with the peers that bench/package.json names."""
    folder = Path(LAWBOOK).parent / "bench-peers"
    if not (folder / "node_modules").exists():
        folder.mkdir(exist_ok=True)
        shutil.copy(ROOT / "bench/package.json", folder)
        subprocess.run(["npm", "install", "--silent"], cwd=folder, check=True)
    os.environ["NODE_PATH"] = str(folder / "node_modules")
    return folder / "node_modules"


def timed(*command, **options):
    """The seconds that a command took, and what it printed."""
    start = time.perf_counter()
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, **options)
    return time.perf_counter() - start, done.stdout


def median_time(runs, *command, **options):
    return statistics.median(timed(*command, **options)[0] for _ in range(runs))


def start_to_end(*command):
    """The median seconds of a command that is too quick to be timed from Python."""
    report = SCRATCH / "hyperfine.json"
    timed("hyperfine", "-N", "-i", "--warmup", 3, "--max-runs", 200, "--export-json", report, shlex.join(map(str, command)), check=True)
    return json.loads(report.read_text())["results"][0]["median"]


def peak_mebibytes(*command):
    report = SCRATCH / "peak"
    timed("time", "-q", "-f", "%M", "-o", report, *command)
    return int(report.read_text()) / 1024


def fresh_book():
    return ["--book", tempfile.mkdtemp(dir=SCRATCH)]


def compare(what, ours, peer, theirs):
    print(f"{what}: {ours * 1000:.1f} ms; {peer} {theirs * 1000:.1f} ms; {theirs / ours:.1f} times as fast")

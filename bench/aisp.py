#!/usr/bin/env python3
"""Validating AISP beside aisp-validator, and binding contracts."""
from common import LAWBOOK, ROOT, SCRATCH, compare, median_time, node_modules, peak_mebibytes, start_to_end

LIBRARY = """
import AISP from 'aisp-validator';
import { readdirSync, readFileSync } from 'node:fs';
await AISP.init();
for (const name of readdirSync(process.argv[1])) AISP.validate(readFileSync(`${process.argv[1]}/${name}`, 'utf8'));
"""

modules, examples = node_modules(), ROOT / "examples/aisp"
small = examples / "scorer.aisp"
compare("one small document", start_to_end(LAWBOOK, "aisp", "validate", small),
        "aisp-validator", start_to_end(modules / ".bin/aisp-validator", "validate", small))

folder = SCRATCH / "records"
folder.mkdir()
for i in range(16000):
    (folder / f"{i}.aisp").write_text(small.read_text().replace("score", f"score{i}"))
compare("16,000 small files", median_time(5, LAWBOOK, "aisp", "validate", folder),
        "its library", median_time(3, "node", "--input-type=module", "-e", LIBRARY, folder, cwd=modules.parent, check=True))

for megabytes in (5, 50):
    large = SCRATCH / "large.aisp"
    rules = (f"  rule{i}≜∀order∈Orders:paid(order)∧total(order)≥{i}⇒ship(order,\"express\")\n" for i in range(megabytes * 11000))
    large.write_text(small.read_text().replace("  Logic≜", "".join(rules) + "  Logic≜"))
    command = (LAWBOOK, "aisp", "validate", large, "--jobs", 1)
    size = large.stat().st_size / 1e6
    print(f"{size:.0f} MB on one core: {size / median_time(3, *command):.0f} MB/s, peak {peak_mebibytes(*command):.0f} MiB")

print(f"bind: {1000 * start_to_end(LAWBOOK, 'aisp', 'bind', examples / 'ranker.aisp', examples / 'publisher.aisp'):.1f} ms")

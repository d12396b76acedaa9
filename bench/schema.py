#!/usr/bin/env python3
"""JSON Schema beside Ajv."""
import json
import random

from common import LAWBOOK, ROOT, SCRATCH, compare, median_time, node_modules, peak_mebibytes

AJV = """
const { readFileSync } = require('node:fs');
const Ajv = require('ajv/dist/2020');
const validate = new Ajv({ multipleOfPrecision: 6 }).compile(JSON.parse(readFileSync(process.argv[1])));
for (const line of readFileSync(process.argv[2], 'utf8').split('\\n'))
  if (line && !validate(JSON.parse(line))) process.exit(1);
"""

node_modules()
schema, small, large = ROOT / "examples/grammar/order.schema.json", ROOT / "examples/grammar/order.json", SCRATCH / "orders.jsonl"
generator = random.Random(1)
with large.open("w") as out:
    while out.tell() < 100e6:
        lines = [{"item": f"item {generator.randrange(10**6)}", "count": generator.randrange(1, 9), "price": generator.randrange(1, 9999) / 100}
                 for _ in range(generator.randrange(1, 8))]
        print(json.dumps({"id": f"NL-{generator.randrange(10**6)}", "lines": lines, "total": generator.randrange(10**5) / 100}), file=out)

for label, runs, path in (("one small file", 15, small), ("100 MB of JSON Lines", 3, large)):
    compare(label, median_time(runs, LAWBOOK, "check", path, "--grammar", schema, check=True),
            "Ajv", median_time(runs, "node", "-e", AJV, schema, path, check=True))
print(f"peak {peak_mebibytes(LAWBOOK, 'check', large, '--grammar', schema):.0f} MiB")

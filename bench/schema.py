#!/usr/bin/env python3
"""JSON Schema beside Ajv."""
import json
import random

from common import LAWBOOK, ROOT, SCRATCH, compare, node_modules, peak_mebibytes, start_to_end, timed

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

for label, path in (("one small file", small), ("100 MB of JSON Lines", large)):
    ours, theirs = (LAWBOOK, "check", path, "--grammar", schema), ("node", "-e", AJV, schema, path)
    timed(*ours, check=True)
    timed(*theirs, check=True)
    compare(label, start_to_end(*ours), "Ajv", start_to_end(*theirs))
print(f"peak {peak_mebibytes(LAWBOOK, 'check', large, '--grammar', schema):.0f} MiB")

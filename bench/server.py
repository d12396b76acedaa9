#!/usr/bin/env python3
"""The HTTP server under wrk, beside a Node server around aisp-validator.

The argument is the seconds of mixed load from 64 clients (default 20).
"""
import json
import os
import re
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

from common import LAWBOOK, ROOT, SCRATCH, fresh_book, node_modules, timed

NODE_SERVER = """
import AISP from 'aisp-validator';
import { createServer } from 'node:http';
await AISP.init();
const server = createServer((request, response) => {
  const parts = [];
  request.on('data', (part) => parts.push(part)).on('end', () => {
    const { files } = JSON.parse(Buffer.concat(parts));
    response.setHeader('Content-Type', 'application/json').end(JSON.stringify(Object.values(files).map((text) => AISP.validate(text))));
  });
}).listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}/`));
"""
TOKEN = "a token for the benchmark"
HARD = {"arguments": ["E677", "E255"], "finite": True, "timeout": 250}
FILES = {"files": {"scorer.aisp": (ROOT / "examples/aisp/scorer.aisp").read_text()}}
REMEMBERED = {"arguments": ["E43", "E4512"]}


def start(*command, **options):
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)
    return process, process.stdout.readline().strip()


def send(url, path, body=None, method="POST", **headers):
    request = urllib.request.Request(url + path, json.dumps(body or {}).encode(), {"Authorization": f"Bearer {TOKEN}", **headers}, method=method)
    return json.load(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request))


def wrk(url, requests, seconds=5, clients=16):
    script = SCRATCH / "requests.lua"
    rows = ",".join(f'wrk.format("POST", "/v1/{path}", {{Authorization = "Bearer {TOKEN}"}}, [==[{json.dumps(body)}]==])' for path, body in requests)
    script.write_text(f"local all, at = nil, 0\nfunction init() all = {{{rows}}} end\nfunction request() at = at % #all + 1 return all[at] end\n")
    report = timed("wrk", "-t1", f"-c{clients}", f"-d{seconds}s", "--timeout", "30s", "--latency", "-s", script, url)[1]
    errors = re.findall(r"Non-2xx.*|Socket errors.*", report)
    return f"{float(re.search(r'Requests/sec: *(.*)', report)[1]):7.0f} requests/s, p99 {re.search(r'99% *(.*)', report)[1].strip()}, errors: {errors or 'none'}"


def mebibytes(process):
    return int(re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024


node, url = start("node", "--input-type=module", "-e", NODE_SERVER, cwd=node_modules().parent)
print("Node and aisp-validator ", wrk(url, [("aisp/validate", FILES)]))
node.terminate()

book = fresh_book()
server, url = start(LAWBOOK, "serve", "--port", "0", *book, env={**os.environ, "LAWBOOK_TOKEN": TOKEN})
try:
    send(url, "v1/decide", REMEMBERED)
    for label in ("", ", searching"):
        job = label and send(url, "v1/decide", HARD, Prefer="respond-async")["job"]
        print(f"{'AISP' + label:24}", wrk(url, [("aisp/validate", FILES)]))
        print(f"{'remembered' + label:24}", wrk(url, [("decide", REMEMBERED)]), flush=True)
    send(url, f"v1/jobs/{job}", method="DELETE")

    mixed = [("aisp/validate", FILES), ("decide", REMEMBERED), ("check", FILES), ("pocket/put", FILES), ("show", {}),
             ("pocket/search", {"arguments": ["scorer"]})] * 20 + [("decide", {"arguments": [f"E{i}", f"E{500 - i}"]}) for i in range(2, 120)]
    seconds = int(sys.argv[1]) if len(sys.argv) > 1 else 20
    for half in ("first", "second"):
        print(f"{'mixed, ' + half + ' half':24}", wrk(url, mixed, seconds // 2, 64), end="; ")
        time.sleep(0.5)
        print(f"{mebibytes(server):.0f} MiB", flush=True)
    print("audit:", send(url, "v1/audit")["status"])
finally:
    server.terminate()
    server.wait()

// The model client, against a scripted local server that speaks the OpenAI API.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { promisify } from 'node:util';
import { book, program } from './harness.mjs';

const KEY = 'a-key-that-must-not-be-stored';
let requests = 0;

// The author follows a prompt exactly if it has a number in it, and the judges can tell.
function reply({ model, messages }) {
  const prompt = messages.at(-1).content;
  if (model === 'translator') return 'mostly(users,happy)';
  if (model === 'judge') return prompt.includes('exact') ? 'Yes.' : 'No.';
  return /30/.test(prompt) ? 'exact' : 'vague';
}

const server = createServer(async (request, response) => {
  const body = await json(request);
  if (request.headers.authorization !== `Bearer ${KEY}`) return response.writeHead(401).end('{}');
  if (++requests === 2) return response.writeHead(429, { 'Retry-After': '0' }).end('{}');
  const embedding = [/tea/.test(body.input) ? 1 : 0, 0.1, /tea/.test(body.input) ? 0 : 1];
  response.end(JSON.stringify(request.url.endsWith('/embeddings')
    ? { data: [{ embedding }] }
    : { choices: [{ message: { content: reply(body) } }], usage: { prompt_tokens: 10 } }));
}).listen(0, '127.0.0.1');
await once(server, 'listening');
after(() => server.close());

async function withModel(model, ...words) {
  const endpoint = `http://127.0.0.1:${server.address().port}/v1`;
  const { stdout } = await promisify(execFile)(program, [...words, '--endpoint', endpoint, '--model', model, '--book', book, '--json'],
    { env: { ...process.env, LAWBOOK_API_KEY: KEY, no_proxy: '127.0.0.1' } });
  return JSON.parse(stdout);
}

test('the ambiguity protocol waits out a rate limit, and asks nothing twice', async () => {
  const study = () => withModel('author', 'aisp', 'ambiguity', 'examples/aisp/ambiguity-suite.json', '--judge', 'judge', '--samples', '3');
  const first = await study();
  const { prose, aisp } = first.regimes ?? first;
  assert.deepEqual([prose.ambiguity, aisp.ambiguity, aisp.success_over_hops], [1, 0, 1]);
  const asked = requests;
  assert.deepEqual(await study(), first);
  assert.equal(requests, asked);
});

test('a model translates what the rules cannot, and is named as its source', async () => {
  const { text, diagnostics } = await withModel('translator', 'aisp', 'convert', 'Most users are happy.');
  assert.match(text, /mostly\(users,happy\)/);
  assert.equal(diagnostics[0].code, 'by-model');
});

test('pockets are found by an endpoint\'s embeddings, and its key is never stored', async () => {
  const { pocket } = await withModel('embedder', 'pocket', 'put', 'examples/aisp/scorer.aisp');
  assert.equal((await withModel('embedder', 'pocket', 'search', 'anything')).pockets[0].pocket, pocket);
  for (const file of readdirSync(book)) assert.ok(!readFileSync(join(book, file)).includes(KEY));
});

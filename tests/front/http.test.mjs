// The HTTP API, and what it refuses.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { statSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { book, example, hardClaim, lawbook, scratch, serve } from './harness.mjs';

const server = await serve('--queue', '8');
after(async () => assert.equal(await server.stop(), 0));

const call = async (operation, body) => (await server.post(operation, body)).json();
const later = { Prefer: 'respond-async' };

async function refusal(response, status) {
  const reply = await response.json();
  assert.equal(response.status, status, reply.error);
  assert.equal(reply.boundary, 'advisory');
  return reply.error;
}

async function outcome(location) {
  for (;; await sleep(10)) {
    const response = await server.send('GET', location);
    if (response.status !== 202) return response.json();
  }
}

test('an answer is verified, then remembered, and is the command line\'s object', async () => {
  assert.equal((await call('decide', { arguments: ['E43', 'E4512'] })).boundary, 'verified');
  const { boundary, answers: [answer] } = await call('decide', { arguments: ['E43', 'E4512'] });
  assert.equal(boundary, 'remembered');
  assert.deepEqual({ ...answer, seconds: 0 }, { ...JSON.parse(lawbook('decide', 'E43', 'E4512', '--json')), seconds: 0 });
});

test('an answer that a review takes back is no longer served', async () => {
  const ask = async () => (await call('decide', { arguments: ['E5', 'E10'], timeout: 0 })).answers[0];
  await call('decide', { arguments: ['E5', 'E10'] });
  assert.equal((await ask()).verdict, 'true');
  lawbook('review', 'reject', (await ask()).certificate);
  assert.equal((await ask()).verdict, 'open');
});

test('one bad problem of a batch hides no other answer', async () => {
  const { status, answers } = await call('decide', { files: { 'batch.txt': 'E4 => E3\nx*y* => E3\nE3 => E4\n' } });
  assert.equal(status, 'error');
  assert.deepEqual(answers.map(({ verdict }) => verdict), ['true', 'error', 'false']);
});

test('an exported bundle verifies', async () => {
  await call('decide', { arguments: ['E14', 'E29'] });
  const bytes = await (await server.post('export', { arguments: ['E14 => E29'] })).bytes();
  assert.equal((await call('verify', { files: { 'a.proof': { base64: bytes.toBase64() } } })).status, 'settled');
});

test('contracts bind, and pockets are kept and found', async () => {
  const files = { 'a.aisp': example('aisp/scorer.aisp'), 'b.aisp': example('aisp/ranker.aisp') };
  assert.equal((await call('aisp/bind', { files })).answers[0].state, 3);
  const [{ pocket }] = (await call('pocket/put', { files })).answers;
  assert.equal((await call('pocket/search', { arguments: ['scorer'] })).answers[0].pockets[0].pocket, pocket);
});

test('no field of a request makes a claim true', async () => {
  const claims = { answer: true, verdict: 'true', verified: true, boundary: 'verified', terminal_form: 'VERIFIED_PROOF' };
  const problem = JSON.stringify({ equation1: 'x*x = x', equation2: 'x*y = y*x', ...claims });
  assert.equal((await call('decide', { files: { 'a.jsonl': problem } })).answers[0].verdict, 'false');
  for (const [field, value] of Object.entries(claims))
    assert.match(await refusal(await server.post('decide', { arguments: ['E3', 'E43'], [field]: value }), 400), /no option/);
});

test('a request names no path, command or URL', async () => {
  const secret = join(scratch, 'secret.aisp');
  writeFileSync(secret, example('aisp/scorer.aisp'));
  for (const operation of ['check', 'aisp/validate', 'decide', 'pocket/put', 'verify'])
    for (const path of [secret, scratch, '-'])
      assert.equal((await call(operation, { arguments: [path] })).status, 'error', `${operation} ${path}`);
  for (const option of [{ lean: join(scratch, 'out.lean') }, { proposer: 'true' }])
    assert.match(await refusal(await server.post('decide', { arguments: ['E3', 'E43'], ...option }), 400), /command line only/);
  await refusal(await server.post('map', { order: 1, matrix: join(scratch, 'out.npy') }), 400);
  await refusal(await server.post('pocket/search', { arguments: ['word'], endpoint: server.url, model: 'any' }), 400);
  await refusal(await server.post('trust', {}), 404);
});

test('Lean is not run unless that was enabled', async () => {
  const reply = await call('check', { files: { 'A.lean': 'theorem a : 1 = 1 := rfl' } });
  assert.notEqual(reply.status, 'settled');
  assert.match(JSON.stringify(reply), /enable-lean/);
});

test('each bad request gets a clear error', async () => {
  assert.match(await refusal(await server.send('POST', '/v1/decide', '{"arguments": ['), 400), /not JSON/);
  assert.match(await refusal(await server.post('decide', [1]), 400), /object/);
  assert.match(await refusal(await server.post('show', {}, { Authorization: 'Bearer wrong' }), 401), /token/);
  assert.match(await refusal(await server.post('show', {}, { Origin: 'http://other.invalid' }), 403), /Origin/);
  await refusal(await server.send('GET', '/v1/decide'), 405);
  const [foreign] = await once(get(server.url, { headers: { Host: 'other.invalid' } }), 'response');
  assert.equal(foreign.resume().statusCode, 403);
  assert.equal(statSync(join(book, 'server.token')).mode & 0o777, 0o600);
});

test('an oversized body is refused, whether or not its length is declared', async () => {
  const socket = connect(new URL(server.url).port, '127.0.0.1');
  socket.write(`POST /v1/check HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${server.token}\r\nContent-Length: 20000000\r\n\r\n`);
  assert.match((await socket.toArray()).join(''), /413[^]*"error":"the request is past the limit/);
  const body = ReadableStream.from(Array(17).fill(new Uint8Array(1 << 20)));
  const headers = { Authorization: `Bearer ${server.token}` };
  await refusal(await fetch(new URL('/v1/check', server.url), { method: 'POST', body, headers, duplex: 'half' }), 413);
});

test('jobs are bounded, polled and cancelled, and neither they nor slow clients hold anyone up', async () => {
  const slow = Array.from({ length: 16 }, () => connect(new URL(server.url).port, '127.0.0.1'));
  for (const socket of slow) socket.write('POST /v1/decide HTTP/1.1\r\nHost: loc');
  const jobs = [];
  for (let i = 0; i < 8; i++) jobs.push((await server.post('decide', { arguments: hardClaim, timeout: 200 }, later)).headers.get('Location'));
  await refusal(await server.post('decide', { arguments: hardClaim }, later), 429);
  assert.equal((await server.send('GET', jobs[0])).status, 202);
  assert.equal((await call('decide', { arguments: ['E43', 'E4512'] })).boundary, 'remembered');
  for (const job of jobs) await server.send('DELETE', job);
  for (const job of jobs) assert.notEqual((await outcome(job)).status, 'settled');
  for (const socket of slow) socket.destroy();
});

test('many clients at once leave a book that passes its audit', async () => {
  await Promise.all(Array.from({ length: 4 }, async (_, client) => {
    for (let i = 2; i < 30; i++) {
      assert.equal((await call('decide', { arguments: [`E${i}`, `E${40 + client}`] })).status, 'settled');
      assert.equal((await call('pocket/search', { arguments: ['scorer'] })).status, 'settled');
    }
  }));
  assert.equal((await call('audit', {})).answers[0].faults, 0);
});

test('it describes and measures itself', async () => {
  const { paths } = await (await fetch(new URL('/openapi.json', server.url))).json();
  const { properties } = paths['/v1/decide'].post.requestBody.content['application/json'].schema;
  assert.ok(properties.timeout && !properties.proposer);
  assert.equal((await fetch(new URL('/health', server.url))).status, 200);
  assert.match(await (await server.send('GET', '/metrics')).text(), /lawbook_requests_total\{code="401"\} 1\n/);
});

test('a job ends at the server\'s time limit, and SIGTERM answers those under way', async () => {
  const brief = await serve('--max-seconds', '0.2');
  assert.equal((await (await brief.post('decide', { arguments: hardClaim, timeout: 200 })).json()).status, 'open');
  assert.equal(await brief.stop(), 0);
  const other = await serve();
  const waiting = other.post('decide', { arguments: hardClaim, timeout: 200 });
  while (!(await (await other.send('GET', '/metrics')).text()).includes('lawbook_jobs 1')) await sleep(10);
  assert.equal(await other.stop(), 0);
  assert.equal((await (await waiting).json()).boundary, 'advisory');
});

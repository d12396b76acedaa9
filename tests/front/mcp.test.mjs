// The MCP server, through the official SDK's client.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { book, example, hardClaim, program } from './harness.mjs';

const client = new Client({ name: 'test', version: '1' });
await client.connect(new StdioClientTransport({ command: program, args: ['mcp', '--book', book] }));
after(() => client.close());

const use = async (name, input) => (await client.callTool({ name, arguments: input })).structuredContent;

test('each tool\'s example uses only fields of its schema', async () => {
  const { tools } = await client.listTools();
  assert.ok(tools.some(({ name }) => name === 'pocket_search'));
  for (const { description, inputSchema } of tools)
    for (const field of Object.keys(JSON.parse(description.match(/Example: (\{.*?\})\.( |$)/)[1])))
      assert.ok(field in inputSchema.properties, field);
});

test('an agent decides, checks, binds, remembers and recalls', async () => {
  assert.equal((await use('decide', { arguments: ['x*y = x', 'x*x = x'] })).answers[0].verdict, 'true');
  const order = { 'order.json': example('grammar/bad-order.json'), 'schema.json': example('grammar/order.schema.json') };
  assert.equal((await use('check', { files: order, grammar: 'schema.json' })).status, 'rejected');
  const files = { 'a.aisp': example('aisp/scorer.aisp'), 'b.aisp': example('aisp/ranker.aisp') };
  assert.equal((await use('aisp_bind', { files })).answers[0].state, 3);
  await use('pocket_put', { files });
  assert.match((await use('pocket_search', { arguments: ['ranker'] })).answers[0].pockets[0].definition, /^𝔸5.1.ranker/);
});

test('a mistake is an error that the model can read', async () => {
  const result = await client.callTool({ name: 'decide', arguments: { arguments: ['x*y*z = x', 'x = x'] } });
  assert.ok(result.isError);
  assert.match(result.content[0].text, /bracket/);
  await assert.rejects(client.callTool({ name: 'trust', arguments: {} }), /no such tool/);
});

test('cancelled searches free their workers', async () => {
  for (let i = 0; i < 3; i++)
    await assert.rejects(client.callTool({ name: 'decide', arguments: { arguments: hardClaim, timeout: 200 } }, { signal: AbortSignal.timeout(50) }));
  assert.equal((await use('decide', { arguments: ['E3', 'E43'] })).answers[0].verdict, 'false');
});

// Runs the commands of the docs' `console` blocks. The lines under a command must be parts of its output.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { test } from 'node:test';
import { lawbook, program, scratch } from './harness.mjs';

const pages = ['README.md', ...readdirSync('docs').filter((name) => name.endsWith('.md')).map((name) => `docs/${name}`)];

for (const page of pages) {
  const text = readFileSync(page, 'utf8');

  test(`the commands of ${page} do what it shows`, () => {
    const folder = join(scratch, page);
    cpSync('examples', join(folder, 'examples'), { recursive: true });
    const env = { ...process.env, LAWBOOK_HOME: join(folder, 'book'), PATH: `${dirname(resolve(program))}:${process.env.PATH}` };
    for (const [, block] of text.matchAll(/```console\n([^]*?)```/g))
      for (const [command, ...shown] of block.split(/^\$ /m).slice(1).map((part) => part.trimEnd().split('\n'))) {
        const { status, stdout, stderr } = spawnSync('bash', ['-c', command], { cwd: folder, env, encoding: 'utf8' });
        assert.ok([0, 1, 3].includes(status), `${command}\n${stderr}`);
        for (const line of shown) assert.ok((stdout + stderr).includes(line.trim()), `${command}\nlacks ${line}\n${stdout}${stderr}`);
      }
  });

  test(`the links of ${page} lead somewhere`, () => {
    for (const [, target] of text.matchAll(/\]\(([^)#:]+)[)#]/g)) assert.ok(existsSync(join(dirname(page), target)), target);
  });
}

test('the command reference is current', () => assert.equal(readFileSync('docs/commands.md', 'utf8'), lawbook('manual')));

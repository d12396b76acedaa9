// The real program and its server, on a book of their own.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

export const program = process.env.LAWBOOK ?? 'build/lawbook';
export const scratch = mkdtempSync(join(tmpdir(), 'lawbook-'));
export const book = join(scratch, 'book');
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export const lawbook = (...words) => execFileSync(program, [...words, '--book', book], { encoding: 'utf8' });
export const example = (name) => readFileSync(join('examples', name), 'utf8');

// The Robbins problem, which no search settles soon.
export const hardClaim = ['x+y = y+x', '(x+y)+z = x+(y+z)', 'n(n(x+y)+n(x+n(y))) = x', 'n(n(x)+y)+n(n(x)+n(y)) = x'];

export async function serve(...options) {
  const child = spawn(program, ['serve', '--port', '0', '--book', book, ...options], { stdio: ['ignore', 'pipe', 'inherit'] });
  process.on('exit', () => child.kill());
  const [url] = await once(createInterface(child.stdout), 'line');
  const token = readFileSync(join(book, 'server.token'), 'utf8').trim();
  const send = (method, path, body, headers) =>
    fetch(new URL(path, url), { method, body, headers: { Authorization: `Bearer ${token}`, ...headers } });
  return {
    url,
    token,
    send,
    post: (operation, body, headers) => send('POST', `/v1/${operation}`, JSON.stringify(body), headers),
    async stop() {
      child.kill('SIGTERM');
      return (await once(child, 'exit'))[0];
    },
  };
}

// The explorer, in Chromium. With $SCREENSHOTS, it leaves a picture of each view in that folder.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import puppeteer from 'puppeteer-core';
import { example, lawbook, scratch, serve } from './harness.mjs';

const server = await serve();
const browser = await puppeteer.launch({ executablePath: '/usr/bin/chromium', args: ['--no-sandbox'], pipe: true });
const page = await browser.newPage();
await page.setViewport({ width: 1000, height: 620 });
const faults = [];
page.on('pageerror', (error) => faults.push(error.message));
page.on('request', (request) => request.url().startsWith(server.url) || request.url().startsWith('data:') || faults.push(request.url()));

after(async () => {
  await browser.close();
  await server.stop();
  assert.deepEqual(faults, []);
});

const visit = (fields) => page.goto(`${server.url}#${new URLSearchParams(fields)}`);

async function expect(text, picture) {
  await page.waitForFunction((wanted) => document.querySelector('main').innerText.includes(wanted), {}, text);
  if (picture && process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${picture}.png`) });
}

test('a shared link asks for the token, and then shows its proof', async () => {
  await visit({ view: 'decide', hypothesis: 'x = y*(x*y)', goal: 'x = (y*x)*y' });
  await expect('Sign in first');
  await page.type('[name=token]', `${server.token}\n`);
  await expect('by the hypothesis', 'proof');
});

test('a countermodel lights the cells on which the goal fails', async () => {
  await visit({ view: 'decide', hypothesis: '', goal: '', token: server.token });
  await expect('Try a proof');
  assert.ok(!page.url().includes(server.token));
  await page.focus('[name=hypothesis]');
  await page.keyboard.type('x*y = y*x');
  await page.keyboard.press('Tab');
  await page.keyboard.type('x*(y*z) = (x*y)*z\n');
  await expect('lit cells', 'countermodel');
  assert.ok((await page.$$('td.lit')).length >= 2);
});

test('the map is zoomed and picked from by keyboard, and a law shows its neighbours', async () => {
  await visit({ view: 'map', order: 3, seconds: 60 });
  await expect('E1 ⇒ E1', 'map');
  await page.focus('canvas');
  for (const key of ['+', '+', '+', '+', 'ArrowDown', 'ArrowRight', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await expect('true');
  assert.match(page.url(), /hypothesis=E2&goal=E3/);
  await visit({ view: 'law', law: 'E43' });
  await expect('Nearest stronger', 'law');
});

test('AISP is underlined as it is typed, beside its English', async () => {
  await visit({ view: 'aisp', source: example('aisp/scorer.aisp') });
  await expect('is defined as');
  await page.focus('#source');
  await page.$eval('#source', (source) => source.setSelectionRange(source.value.length, source.value.length));
  await page.keyboard.type('⟦Χ:Errors⟧{ oops≜(');
  await page.waitForSelector('mark.error');
  await expect('rejected', 'aisp');
});

test('a bundle shows who signed it, and the agents and the audit are there', async () => {
  const bundle = join(scratch, 'one.proof');
  lawbook('export', 'E14 => E29', bundle, '--quiet');
  await visit({ view: 'proof' });
  await (await page.$('[type=file]')).uploadFile(bundle);
  await expect('ed25519:', 'bundle');
  await visit({ view: 'agents' });
  await expect('alive', 'agents');
  await visit({ view: 'audit' });
  await expect('faults');
});

test('users\' text stays text, and a narrow screen needs no sideways scrolling', async () => {
  await page.setViewport({ width: 360, height: 700 });
  const markup = '<img src=x onerror="throw Error(1)">';
  await visit({ view: 'aisp', source: example('aisp/scorer.aisp').replace('Pre≜', `note≜"${markup.replaceAll('"', '')}"; Pre≜`) });
  await expect('<img src=x');
  await visit({ view: 'decide', hypothesis: markup, goal: markup });
  await expect('error');
  assert.equal(await page.$('img'), null);
  await visit({ view: 'decide', hypothesis: 'E650', goal: 'E448' });
  await expect('Lemma 1', 'narrow');
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

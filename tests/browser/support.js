// A scratch folder, the program, and a browser that opens what it wrote there.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launch } from './chromium.js';

export const work = fs.mkdtempSync(path.join(os.tmpdir(), 'litboard-'));
export const litboard = (...words) => execFileSync(process.env.LITBOARD, words, { cwd: work, stdio: 'pipe' });
export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };
const browser = await launch();

after(async () => {
  await browser.close();
  fs.rmSync(work, { recursive: true });
});

export function write(file, text) {
  fs.mkdirSync(path.dirname(path.join(work, file)), { recursive: true });
  fs.writeFileSync(path.join(work, file), text);
}

/** `results` has a code, or a code and an output, for each path. */
export function writeRun(folder, results) {
  const tests = Object.entries(results).map(([name, result]) => {
    const [code, output = ''] = [result].flat();
    return { name: `S :: ${name}`, code, output };
  });
  write(`${folder}/results.json`, JSON.stringify({ tests }));
}

/** Runs `steps` on a page, and fails on any console error or any request that leaves the disk. */
export async function visit(file, steps, options = {}) {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  const problems = [];
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('request', (request) => /^(file|data|blob):/.test(request.url()) || problems.push(request.url()));
  await page.goto(`${pathToFileURL(work)}/${file}`);
  await steps(page);
  await context.close();
  assert.deepEqual(problems, []);
}

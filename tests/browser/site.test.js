import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { before, test } from 'node:test';
import axe from 'axe-core';
import { litboard, visit, work } from './support.js';

const PAGES = ['index', 'matrix', 'changes', 'coverage', 'disables', 'lanes', 'trends', 'builds', 'readiness'];
const HOSTILE = '</script><img src=x onerror="window.injected=1"> "q\' {{build_name}} <!-- &amp; __proto__';

function writeHostileSites() {
  fs.mkdirSync(path.join(work, 'tree'));
  fs.writeFileSync(path.join(work, 'tree/lit.cfg.py'), "config.name = 'S'\nconfig.suffixes = ['.cpp']\n");
  fs.writeFileSync(path.join(work, 'tree/a.cpp'), `// ${HOSTILE}\n// UNSUPPORTED: cuda\n// RUN: true\n`);
  for (const [night, code] of [['2026-01-01', 'PASS'], ['2026-01-02', 'FAIL']]) {
    const tests = [{ name: `S :: ${HOSTILE}`, code, output: `first\nerror: ${HOSTILE}` }, { name: 'S :: a.cpp', code: 'PASS' },
      { name: `S :: skipped ${HOSTILE}`, code: 'UNSUPPORTED', output: HOSTILE }];
    fs.writeFileSync(path.join(work, 'r.json'), JSON.stringify({ tests }));
    litboard('ingest', 'r.json', '--db', 'h.db', '--lane', HOSTILE, '--build', night, '--tests', 'tree', '--url', 'javascript:alert(1)');
  }
  litboard('report', '--db', 'h.db', '-o', 'hostile', '--title', HOSTILE);
  litboard('report', '--db', 'h.db', '-o', 'hostile.html', '--single-file');
}

before(async () => {
  execFileSync('../../examples/demo/run', [process.env.LITBOARD, work], { stdio: 'pipe' });
  writeHostileSites();
});

const shownTests = (page) => page.locator('#matrix tbody a').allTextContents();

test('filters narrow the matrix and survive a reload', () => visit('site/matrix.html', async (page) => {
  await page.getByLabel('Failing').check();
  assert.deepEqual(await shownTests(page), ['shuffle.cpp', 'copy.cpp', 'fill.cpp']);
  await page.getByLabel('Search tests').fill('usm');
  await page.reload();
  assert.deepEqual(await shownTests(page), ['copy.cpp', 'fill.cpp']);
  assert.equal(await page.getByLabel('Search tests').inputValue(), 'usm');
}));

test('a wide filter shows the rows below the first screen too', () => visit('site/matrix.html', async (page) => {
  await page.getByLabel('Search tests').fill('a');
  await page.getByRole('link', { name: 'shared_alloc.cpp' }).waitFor();
  const sources = execFileSync('find', ['.', '-type', 'f'], { cwd: '../../examples/demo/suite' }).toString().split('\n').filter((name) => /a.*\.cpp$/i.test(name));
  assert.equal((await shownTests(page)).length, sources.length);
}));

for (const [address, expected] of Object.entries({
  'show=hollow': ['stream.cpp', 'builtins.cpp'],
  'show=flaky': ['kernel_bundle.cpp'],
  'show=nowhere&q=Images': ['bindless_read.cpp', 'bindless_write.cpp', 'mipmap.cpp'],
  'show=changed&lane=cuda': ['shuffle.cpp'],
  'show=differing&q=Reduction': ['span.cpp'],
  'feature=aspect-atomic64': ['compare_exchange_64.cpp', 'fetch_add_64.cpp'],
  'status=FAIL&lane=level_zero-igpu': ['copy.cpp', 'fill.cpp'],
})) {
  test(`the matrix at #${address}`, () => visit(`site/matrix.html#${address}`, async (page) => {
    assert.deepEqual(await shownTests(page), expected);
  }));
}

test('the keyboard opens a folder and asks a cell for its reason', () => visit('site/matrix.html', async (page) => {
  await page.getByRole('button', { name: 'Matrix' }).focus();
  for (const key of ['Enter', 'ArrowDown', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await page.locator('#cell-panel', { hasText: 'REQUIRES: aspect-ext_intel_matrix' }).waitFor();
  await page.reload();
  assert.deepEqual(await shownTests(page), ['load_store.cpp', 'multiply_int8.cpp']);
}));

test('a link to a test can be followed and reloaded', () => visit('site/matrix.html#q=shuffle', async (page) => {
  await page.getByRole('link', { name: 'shuffle.cpp' }).click();
  await page.waitForURL(/test\.html/);
  await page.reload();
  assert.match(await page.locator('pre').textContent(), /work-item 17 read 16/);
  assert.match(await page.locator('#test').textContent(), /Last good: 2026-12-23 \(\w+\)\. First bad: 2026-12-24/);
}));

test('a link may name a test as its target reported it', () => {
  const tests = ['S-vk :: a.cpp', 'S-mtl :: a.cpp'].map((name) => ({ name, code: 'PASS' }));
  fs.writeFileSync(path.join(work, 'targets.json'), JSON.stringify({ tests }));
  litboard('report', 'targets.json', '-o', 'targets');
  return visit('targets/test.html#name=S-vk+::+a.cpp', async (page) => {
    await page.waitForSelector('#test table');
    assert.equal(await page.textContent('h1'), 'S :: a.cpp');
  });
});

test('a moved test keeps its history', () => visit('site/test.html#name=Demo+::+SubGroup/scan.cpp', async (page) => {
  await page.getByText('Formerly Demo :: Basic/scan.cpp').waitFor();
  assert.equal(await page.locator('.nights').first().getByLabel('2026-12-01: PASS').count(), 1);
}));

test('a chart gives its values to the keyboard', () => visit('site/trends.html', async (page) => {
  await page.locator('.chart > svg').nth(1).focus();
  assert.match(await page.locator('.tip').nth(1).textContent(), /^2026-12-24\n.*\nFailed: 3 \(a lane is missing\)\n/);
  await page.keyboard.press('Home');
  assert.match(await page.locator('.tip').nth(1).textContent(), /^2026-12-01/);
}));

const shownBuild = (page) => page.locator('.build:visible h1').textContent();

test('a point on a chart opens its night, which leads to its neighbours', () => visit('site/trends.html', async (page) => {
  await page.locator('.chart').first().locator('.strip[data-href$="2026-12-17"]').click();
  assert.match(await shownBuild(page), /^2026-12-17: .*1 test newly failing/);
  await page.locator('.build:visible [rel=prev]').click();
  assert.match(await shownBuild(page), /^2026-12-16: .*2 tests stopped running/);
  await page.locator('.build:visible').getByRole('link', { name: 'Its matrix' }).click();
  await page.locator('#matrix tbody tr').first().waitFor();
  assert.equal(await page.locator('[name=build]').inputValue(), '2026-12-16');
}));

test('a first tap on a chart shows that night, and a second opens it', () => visit('site/trends.html', async (page) => {
  const strip = page.locator('.chart').first().locator('.strip[data-href$="2026-12-17"]');
  await strip.tap();
  assert.match(await page.locator('.tip:visible').textContent(), /^2026-12-17/);
  await strip.tap();
  assert.match(await shownBuild(page), /^2026-12-17/);
}, { hasTouch: true }));

test('a single file opens a night too', () => visit('hostile.html#page=builds', async (page) => {
  await page.locator('table.builds').getByRole('link', { name: '2026-01-01' }).click();
  assert.match(await shownBuild(page), /^2026-01-01/);
}));

test('printing opens what is closed, and closes it again', () => visit('site/index.html', async (page) => {
  const closed = () => page.locator('details:not([open])').count();
  const before = await closed();
  assert.ok(before > 0);
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  assert.equal(await closed(), 0);
  await page.evaluate(() => dispatchEvent(new Event('afterprint')));
  assert.equal(await closed(), before);
}));

test('a cell on coverage leads to its tests', () => visit('site/coverage.html', async (page) => {
  await page.getByRole('row', { name: /^fp64/ }).getByRole('link', { name: '4', exact: true }).first().click();
  await page.locator('#matrix tbody a').first().waitFor();
  assert.equal((await shownTests(page)).length, 4);
}));

test('the demo\'s pull request has one failure of each class', () => {
  const headings = fs.readFileSync(path.join(work, 'pull-request.md'), 'utf8').match(/^### .*/gm);
  for (const kind of ['New failures', 'Unknown', 'Failing on the base', 'Flaky', 'Known issues']) {
    assert.ok(headings.some((heading) => heading.startsWith(`### ${kind}`) && heading.endsWith('(1)')), kind);
  }
});

test('the overview and the verdict need no JavaScript', () => visit('site/index.html', async (page) => {
  assert.equal(await page.locator('h1').textContent(), '4 of 5 lanes reported (hip missing; level_zero-server not due); 3 new failures from 2 causes; 1 test stopped running');
  await page.getByRole('link', { name: /NOT READY/ }).click();
  assert.match(await page.locator('main').textContent(), /Reduction\/span.cpp on cuda: FAIL in 2026-12-20, now UNSUPPORTED/);
}, { javaScriptEnabled: false }));

for (const [colorScheme, width] of [['light', 1280], ['dark', 375]]) {
  for (const address of [...PAGES.map((name) => `${name}.html`), 'matrix.html#q=s', 'builds.html#build=2026-12-24', 'test.html#name=Demo+::+USM/copy.cpp']) {
    test(`${address} is accessible, ${colorScheme} at ${width}`, () => visit(`site/${address}`, async (page) => {
      await page.locator('h1').first().waitFor({ state: 'attached' });
      await page.evaluate(() => document.querySelectorAll('details').forEach((fold) => (fold.open = true)));
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run({ preload: false, resultTypes: ['violations'] }));
      const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
      assert.deepEqual(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth) <= width);
    }, { colorScheme, viewport: { width, height: 800 } }));
  }
}

async function assertOnlyText(page) {
  assert.ok((await page.locator('.page:not([hidden])').textContent()).includes(HOSTILE));
  assert.equal(await page.locator('img, a[href^="javascript"]').count(), 0);
  assert.equal(await page.evaluate(() => window.injected), undefined);
}

for (const name of PAGES) {
  test(`markup in names stays text on ${name}`, () => visit(`hostile/${name}.html`, assertOnlyText));
}

test('markup stays text in a whole list', () => visit('hostile/index.html', async (page) => {
  await page.getByRole('link', { name: /1 new failure/ }).click();
  await page.waitForSelector('#list table');
  await assertOnlyText(page);
}));

for (const start of ['hostile/matrix.html', 'hostile.html#page=matrix']) {
  test(`markup in a test and its output stays text, from ${start}`, () => visit(start, async (page) => {
    await page.getByLabel('Failing').check();
    await page.locator('#matrix tbody a').click();
    assert.equal(await page.locator('#test pre').textContent(), `first\nerror: ${HOSTILE}`);
    await assertOnlyText(page);
  }));
}

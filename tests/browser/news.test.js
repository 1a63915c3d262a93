// A bad night on a modelled fleet: its news comes first, and every number leads to its tests.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { before, test } from 'node:test';
import axe from 'axe-core';
import { PHONE, litboard, visit, work, write, writeRun } from './support.js';

const group = (stem, count) => Array.from({ length: count }, (_, i) => `${stem}${String(i).padStart(3, '0')}.cpp`);
const each = (names, result) => Object.fromEntries(names.map((name) => [name, result]));
const requires = (feature) => ['UNSUPPORTED', `Test requires the following unavailable features: ${feature}`];

const STEADY = group('Steady/s', 700);
const WAIVED = group('Flood/w', 120);
const SKIPPED = group('Skipped/k', 60);
const DELETED = group('Deleted/d', 12);
const NOWHERE = group('Nowhere/n', 12);
const [LATE, BORN, HOLLOW] = ['Z/late.cpp', 'Z/born.cpp', 'Z/hollow.cpp'];
const COMMITS = ['1', '2', '3'].map((digit) => digit.repeat(40));

/** WAIVED fails on cuda from n2. In n3 LATE joins it, BORN is added and fails everywhere, DELETED goes, SKIPPED stops
 * on cuda and HOLLOW on hip. Each of NOWHERE needs a required feature that no lane has. */
function resultsOf(night, lane) {
  const flood = ['FAIL', 'error: no device'];
  const results = each([...STEADY, ...WAIVED, ...SKIPPED, LATE, HOLLOW, ...(night < 3 ? DELETED : [])], 'PASS');
  NOWHERE.forEach((name, i) => (results[name] = requires(`f${i}`)));
  if (night > 1 && lane === 'cuda') Object.assign(results, each(WAIVED, flood));
  if (night < 3) return results;
  const news = lane === 'cuda' ? { [LATE]: flood, ...each(SKIPPED, requires('warp')) } : { [HOLLOW]: ['PASS', 'Skipping test: no device'] };
  return { ...results, ...news, [BORN]: ['FAIL', 'error: wrong sum'] };
}

before(() => {
  write('litboard.ini', '[links]\ncommit = https://example.com/commit/{sha}\n'
    + '[waiver flood]\nrule = failure\ntests = *Flood/*\nreason = known\nexpires = 2026-02-01\n'
    + NOWHERE.map((_, i) => `[feature f${i}]\nrequired = true\n`).join(''));
  for (const night of [1, 2, 3]) {
    for (const lane of ['cuda', 'hip']) writeRun(`n${night}/${lane}`, resultsOf(night, lane));
    litboard('ingest', `n${night}`, '--build', `n${night}`, '--date', `2026-01-0${night}`, '--revision', COMMITS[night - 1]);
  }
  litboard('report', '-o', 'site');
  litboard('report', '-o', 'site.html', '--single-file');
});

const shown = (page, selector, hasText) => page.locator(`.page:not([hidden]) ${selector}`, { hasText });
const link = (within, name) => within.getByRole('link', { name }).first();
const bare = (names) => names.map((name) => name.replace('S :: ', ''));

/** Follows a link to a whole list, through all of its pages, and comes back. Gives its tests, each once. */
async function testsBehind(page, anchor) {
  const names = new Set();
  let steps = 0;
  for (let next = anchor; await next.count(); next = link(page, 'Next →'), steps++) {
    await page.evaluate(() => document.querySelector('#list table')?.remove());
    await next.click();
    await page.waitForSelector('#list table');
    for (const name of bare(await page.locator('#list [data-column=Test] a').allTextContents())) names.add(name);
  }
  while (steps--) await page.goBack();
  return [...names].sort();
}

const assertLeadsTo = async (page, anchor, tests) => {
  await anchor.waitFor();
  assert.deepEqual(await testsBehind(page, anchor), [...tests].sort());
};

/** The text that a printer would get. */
async function printed(page) {
  await page.emulateMedia({ media: 'print' });
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  assert.equal(await page.locator('.scroll').evaluateAll((frames) => frames.filter((frame) => frame.scrollHeight > frame.clientHeight + 1).length), 0);
  return page.locator('main').innerText();
}

test('one new failure is named first among 120 old ones, by touch and in print', () => visit('site/index.html', async (page) => {
  const cause = shown(page, 'details.row', 'error: no device').first();
  await cause.getByText('1 of 121 failures new').tap();
  assert.match(await cause.locator('tbody tr').first().innerText(), /^S :: Z\/late.cpp\s+new/);
  assert.match(await cause.locator('tbody tr').nth(1).innerText(), /waived: flood/);
  assert.match(await printed(page), /Z\/born.cpp/);
}, PHONE));

test('120 waived failures leave the blockers on readiness and in its print', () => visit('site/readiness.html', async (page) => {
  assert.match(await page.locator('.gate li').nth(2).textContent(), /Z\/late.cpp on cuda/);
  assert.match(await printed(page), /Z\/late.cpp on cuda[^]*Flood\/w090.cpp/);
}));

test('standing errors do not push a new finding off the overview', () => visit('site/index.html', async (page) => {
  assert.ok(await shown(page, '.row > summary', '60 tests stopped running on cuda').isVisible());
  assert.ok(await shown(page, '.row > summary .error').count() > 0);
  assert.ok(await shown(page, '.more a[href^=coverage]').isVisible());
}));

test('--against applies to the headline and the changes, and waived failures say so', () => {
  litboard('report', '-o', 'against', '--against', 'n1');
  return visit('against/index.html', async (page) => {
    await assertLeadsTo(page, link(page, '123 new failures from 2 causes, 120 waived'), [...WAIVED, LATE, BORN]);
    await link(page, 'Changes').click();
    assert.equal(await page.textContent('.lead'), 'Each lane against n1.');
    assert.match(await shown(page, 'details[open] > summary', 'Regressed').textContent(), /121 tests/);
  });
});

test('a new failing test, a pass that now skips, and deleted tests are in the open', () => visit('site/changes.html', async (page) => {
  for (const name of [BORN, HOLLOW, DELETED[0]]) assert.ok(await link(shown(page, 'details[open]'), name).isVisible(), name);
}));

test('a first report calls no failure known, and marks a lane that was cut off', () => {
  write('cut/a/log.txt', '-- Testing: 9 tests, 1 workers --\nFAIL: S :: a (1 of 9)\n');
  litboard('report', 'cut', '-o', 'cut-site');
  return visit('cut-site/index.html', async (page) => {
    assert.match(await shown(page, '.row:has(table) .aside').textContent(), /^failing/);
    await link(page, 'Readiness').click();
    assert.match(await page.locator('h2:text("What was tested") + .card tbody th').textContent(), /broken/);
  });
});

for (const start of ['site/index.html', 'site.html']) {
  test(`the headline's numbers and each cut list lead to exactly their tests, from ${start}`, () => visit(start, async (page) => {
    await assertLeadsTo(page, link(page, '3 new failures from 2 causes'), [LATE, BORN]);
    await assertLeadsTo(page, link(page, '73 tests stopped running'), [...SKIPPED, ...DELETED, HOLLOW]);
    await assertLeadsTo(page, link(shown(page, 'details', 'Removed'), 'and 2 more'), DELETED);
    for (const [words, more, tests] of [['error: no device', 'and 96 more', [...WAIVED, LATE]], ['60 tests stopped running on cuda', 'and 10 more', SKIPPED]]) {
      const row = shown(page, 'details.row', words).first();
      await row.locator('summary').click();
      await assertLeadsTo(page, link(row, more), tests);
    }
  }));
}

test("each of a lane's numbers leads to that many tests", () => visit('site/index.html', async (page) => {
  for (const [lane, name, count] of [['cuda', '122 failed', 122], ['cuda', '72 unsupported', 72], ['hip', '1 hollow', 1], ['hip', '883 of 895 executed', 883]]) {
    await link(shown(page, '.lane', lane), name).tap();
    await page.getByText(`${count} of 895 tests match`).waitFor();
    await page.goBack();
  }
}, PHONE));

test('a gate says how many tests its failures are, and leads to them', () => visit('site/index.html', async (page) => {
  await link(page, /Failures: 3 \(2 tests\)/).click();
  await assertLeadsTo(page, link(page.getByRole('row', { name: /^Failures/ }), '2 tests'), [LATE, BORN]);
}));

test("an earlier night's numbers and cut lists lead to their tests", () => visit('site/builds.html#build=n2', async (page) => {
  const night = page.locator('.build:visible');
  await assertLeadsTo(page, link(night, '120 tests newly failing'), WAIVED);
  await assertLeadsTo(page, link(night.locator('details[open]'), 'and 110 more'), WAIVED);
  await assertLeadsTo(page, link(page.locator('table.builds'), /^73$/), [...SKIPPED, ...DELETED, HOLLOW]);
  await link(night, '120 failures').click();
  await page.getByText('120 of 906 tests match').waitFor();
}));

test("a lane's recent runs lead to their builds", () => visit('site/lanes.html', async (page) => {
  await link(page.locator('.lane-section table:visible'), 'n2').click();
  assert.match(await page.locator('.build:visible h1').textContent(), /^n2/);
}));

test('a long list has pages and a search, on a phone', () => {
  writeRun('long/a', each(STEADY, ['FAIL', 'error: no device']));
  litboard('report', 'long', '-o', 'long-site');
  return visit('long-site/index.html', async (page) => {
    await assertLeadsTo(page, link(page, '700 failures'), STEADY);
    await link(page, '700 failures').tap();
    await page.getByLabel('Search this list').fill('S69');
    await page.reload();
    assert.equal(await page.textContent('#list-count'), '10 failures, out of 700');
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
    assert.deepEqual(violations.filter(({ impact }) => ['serious', 'critical'].includes(impact)).map(({ id }) => id), []);
  }, PHONE);
});

test('a link to a list that the report lacks says so', () => visit('site/list.html#id=constructor', async (page) => {
  assert.match(await page.textContent('#list .notice'), /does not have that list/);
}));

test("the header's commit and a test's first bad one are links", () => visit(`site/test.html#name=S :: ${WAIVED[0]}`, async (page) => {
  await page.waitForSelector('.results');
  const targets = (selector) => page.locator(selector).evaluateAll((links) => links.map((each) => each.getAttribute('href')));
  const [good, bad, latest] = COMMITS.map((commit) => `https://example.com/commit/${commit}`);
  assert.deepEqual(await targets('.results a'), ['builds.html#build=n1', good, 'builds.html#build=n2', bad]);
  assert.deepEqual(await targets('.identity a'), [latest]);
}));

test('a single file leaves alone a page that litboard did not write', () => {
  write('mine.html', '<h1>My notes</h1>');
  assert.throws(() => litboard('report', '--single-file', '-o', 'mine.html'), /did not write/);
  return visit('mine.html', async (page) => assert.equal(await page.textContent('h1'), 'My notes'));
});

test('a night on which no lane reports replaces the READY page and badge', () => {
  write('quiet.ini', '[lane a]\nrequired = true\n');
  writeRun('quiet/a', each(DELETED, 'PASS'));
  const options = ['--db', 'quiet.db', '--config', 'quiet.ini'];
  litboard('ingest', 'quiet', '--build', '2026-01-01', ...options);
  litboard('report', '-o', 'quiet-site', ...options);
  return visit('quiet-site/index.html', async (page) => {
    assert.equal(await page.textContent('.verdict strong'), 'READY');
    litboard('report', '-o', 'quiet-site', '--build', '2026-01-02', '--allow-missing', ...options);
    await page.reload();
    assert.match(await printed(page), /^0 of 1 lanes? reported \(a missing\)\s+INSUFFICIENT EVIDENCE/);
    assert.match(fs.readFileSync(path.join(work, 'quiet-site/badge.svg'), 'utf8'), />insufficient evidence</);
  });
});

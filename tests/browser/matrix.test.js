// The matrix and a test's page, on modelled fleets whose every result is written below.
import assert from 'node:assert/strict';
import path from 'node:path';
import { before, test } from 'node:test';
import { PHONE, litboard, visit as visitPage, work, write, writeRun } from './support.js';

const LONG = 'joint_matrix_bfloat16_row_major_with_a_very_long_name';

const SOURCES = {
  'Math/guarded.cpp': 'int main() {\n  if (q.get_device().has(sycl::aspect::fp64)) run();\n}',
  'Math/double.cpp': '// REQUIRES: aspect-fp64',
  'Math/known.cpp': '// XFAIL: hip\n// XFAIL: cpu\n// XFAIL-TRACKER: https://example.com/issues/4711',
  'USM/copy.cpp': '', 'USM/fill.cpp': '', 'USM/scan.cpp': '',
};

/** Three builds. r2 only compiles on igpu and lacks cpu; r3 moves scan.cpp, deletes gone.cpp and breaks three tests. */
function writeSmallFleet() {
  write('tree/lit.cfg.py', 'config.name = "S"\nconfig.suffixes = [".cpp"]\n');
  write('tree/CODEOWNERS', '/USM/ @memory\n/Math/ @numerics\n');
  for (const [name, text] of Object.entries(SOURCES)) write(`tree/${name}`, `// RUN: %{run} %t.out\n${text}\n`);
  write('litboard.ini', '[issue lost-device]\npattern = DEVICE_LOST\ntracker = https://example.com/issues/99\n');
  const lost = ['FAIL', 'error: DEVICE_LOST at 0x1f00'];
  const breaks = { cuda: { 'USM/copy.cpp': lost, 'USM/fill.cpp': ['FAIL', 'error: wrong sum'], 'Math/known.cpp': ['FAIL', 'step 1\nerror: the real one'] },
    igpu: { 'USM/fill.cpp': ['FAIL', 'error: wrong sum'] } };
  for (const [day, build] of ['r1', 'r2', 'r3'].entries()) {
    for (const lane of ['cpu', 'cuda', 'igpu'].filter((name) => build !== 'r2' || name !== 'cpu')) {
      writeRun(`${build}/${lane}`, {
        'Math/guarded.cpp': 'PASS', 'USM/copy.cpp': 'PASS', 'USM/fill.cpp': 'PASS',
        'Math/double.cpp': lane === 'igpu' ? ['UNSUPPORTED', 'Test requires the following unavailable features: aspect-fp64'] : 'PASS',
        'Math/known.cpp': lane === 'cpu' ? ['XFAIL', 'step 1\nerror: the expected one'] : 'PASS',
        ...(build === 'r3' ? { 'USM/scan.cpp': 'PASS', ...breaks[lane] } : { 'Old/scan.cpp': 'PASS', 'Old/gone.cpp': 'PASS' }),
      });
      write(`${build}/${lane}/features.txt`, `${lane}\naspect-fp16\n${lane === 'igpu' ? '' : 'aspect-fp64\n'}`);
      litboard('ingest', `${build}/${lane}`, '--lane', lane, '--build', build, '--date', `2026-01-0${day + 1}`,
        ...(build === 'r2' && lane === 'igpu' ? ['--mode', 'build-only'] : []),
        ...(build === 'r3' ? ['--tests', path.join(work, 'tree'), '--no-git'] : []));
    }
  }
  litboard('report', '-o', 'small');
  litboard('report', '-o', 'small.html', '--single-file');
}

/** Twenty lanes, of which the last fails one test; and a flat folder of a thousand. */
function writeWideFleet() {
  const flat = Object.fromEntries(Array.from({ length: 1000 }, (_, i) => [`Flat/case_${String(i).padStart(4, '0')}.cpp`, 'PASS']));
  for (let lane = 10; lane < 30; lane++) {
    writeRun(`lanes/lane${lane}`, { ...flat, [`A/${LONG}_1.cpp`]: 'PASS', [`A/${LONG}_2.cpp`]: lane === 29 ? 'FAIL' : 'PASS' });
  }
  litboard('report', 'lanes', '-o', 'wide');
}

before(async () => {
  writeSmallFleet();
  writeWideFleet();
});

/** Runs `steps` once the page's script has filled it. */
const visit = (file, steps, options) => visitPage(file, async (page) => {
  await page.waitForSelector('#matrix-count:not(:empty), #test h1, .page:not([hidden], [data-page=matrix], [data-page=test])');
  await steps(page);
}, options);

const shownTests = (page) => page.locator('#matrix tbody a').allTextContents();
const rowOf = (page, text) => page.locator('#matrix tbody tr', { hasText: text });
const labelsIn = (locator) => locator.locator('[aria-label]').evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.title);
const press = async (page, ...keys) => { for (const key of keys) await page.keyboard.press(key); };

/** Takes the matrix to each address in turn. */
async function eachAddress(page, cases, check) {
  for (const [address, expected] of Object.entries(cases)) {
    await page.locator('#matrix-count').evaluate((count, hash) => {
      count.replaceChildren();
      location.hash = hash;
    }, address);
    await page.waitForSelector('#matrix-count:not(:empty)');
    await check(expected, address);
  }
}

const expectTests = (cases) => () => visit('small/matrix.html', (page) => eachAddress(page, cases, async (expected, address) => {
  assert.deepEqual((await shownTests(page)).map((name) => name.replace('.cpp', '')), expected, address);
}));

test('a query by lane and status', expectTests({
  'q=fails on cuda, passes elsewhere': ['copy'],
  'q=Fails on CUDA and fails on igpu': ['fill'],
  'q=fails anywhere -usm': ['known'],
  'q=xfail on cpu': ['known'],
  'q=hollow anywhere': [],
  'q=skips on gpu': ['double'],
  'q=passes everywhere': ['double', 'guarded', 'scan'],
  'q=fails nowhere usm': ['scan'],
  'q="fails on cuda"': [],
  'q=Sm/CO': ['copy'],
  'q=f.ll': [],
  'q=old/scan': ['scan'],
  'q=passes on igpu&build=r2': [],
}));

test('a query by need, reason, cause, owner and tracker', expectTests({
  'q=need:fp64': ['double', 'guarded'],
  'q=reason:"REQUIRES: aspect"': ['double'],
  'q=cause:"device_lost at 0x1f00"': ['copy'],
  'q=cause:expected': [],
  'q=cause:sum&lane=cpu': [],
  'q=owner:@memory': ['copy', 'fill', 'scan'],
  'q=-owner:memory fails anywhere': ['known'],
  'q=tracker:4711': ['known'],
  'q=tracker:https://example.com/issues/99': ['copy'],
}));

test('a typed query is kept in the address, and has help', () => visit('small/matrix.html', async (page) => {
  await page.getByLabel('Search tests').fill('fails on cuda, passes elsewhere');
  await page.reload();
  assert.deepEqual(await shownTests(page), ['copy.cpp']);
  await page.getByText('Query help').click();
  assert.ok(await page.getByText('owner:@graphs').isVisible());
}));

test('earlier builds, and comparisons of builds and lanes', expectTests({
  'build=r1&q=old': ['gone', 'scan'],
  'build=r1&show=failing': [],
  'q=gone': [],
  'against=r1': ['known', 'gone', 'copy', 'fill'],
  'against=r1&lane=igpu': ['gone', 'fill'],
  'build=r2&against=r1&lane=cpu': [],
  'lane=cpu&versus=igpu': ['double', 'known', 'fill'],
}));

for (const start of ['small/matrix.html', 'small.html#page=matrix']) {
  test(`a build is chosen and compared, from ${start}`, () => visit(start, async (page) => {
    await page.getByLabel('Search tests').fill('copy');
    await page.getByLabel('Build', { exact: true }).selectOption('r2');
    await page.reload();
    await page.getByText('Earlier build: r2 (2026-01-02)').waitFor();
    assert.deepEqual(await labelsIn(rowOf(page, 'copy')), ['no run on cpu', 'PASS on cuda', 'PASS, only compiled on igpu']);
    await page.getByLabel('Compare with build').selectOption('r3');
    await page.getByLabel('PASS, was FAIL, on cuda').waitFor();
  }));
}

test('what a link names and the report lacks is said, and nothing is shown', () => visit('small/matrix.html', (page) => eachAddress(page, {
  'lane=metal': /no lane “metal”/, 'feature=fp128': /no needed feature “fp128”/, 'status=GREEN': /no status “GREEN”/,
  'show=odd': /no filter “odd”/, 'build=r0': /no build “r0”. It goes back to r1/, 'against=r0': /no build “r0”/,
  'q=fails on metal': /no lane like “metal”/, 'versus=cpu': /Choose a lane/, 'build=r1&q=cause:sum': /only for the latest build/,
}, async (expected) => {
  assert.match(await page.textContent('#matrix-count'), expected);
  assert.ok(await page.locator('#matrix').isHidden());
})));

test('the lanes page says that it lacks a lane', () => visit('small/lanes.html#lane=metal', async (page) => {
  assert.match(await page.textContent('#unknown-lane'), /no lane “metal”/);
}));

test('the Hollow filter has the suspected passes, and their pages say why', () => visit('small/matrix.html#show=hollow', async (page) => {
  assert.equal(await page.textContent('#matrix-count'), '1 of 6 tests match: 0 hollow, 1 only suspected');
  assert.deepEqual(await rowOf(page, 'Math').locator('td').allTextContents(), ['1/1', '1/1', '1/1◌1']);
  await page.getByRole('link', { name: 'guarded.cpp' }).click();
  assert.match(await page.locator('.results tr', { hasText: 'igpu' }).textContent(), /Suspected hollow: Math\/guarded.cpp:3 checks at run time for aspect-fp64/);
}));

test('a lane that lacks a feature is not green for it', () => visit('small/matrix.html#feature=aspect-fp64', async (page) => {
  assert.deepEqual(await rowOf(page, 'Math').locator('td').allTextContents(), ['2/2', '2/2', '0/2']);
  assert.match(await page.locator('#matrix thead th').last().textContent(), /lacks fp64/);
  assert.equal((await labelsIn(rowOf(page, 'guarded')))[2], 'PASS, not shown to exercise the feature on igpu');
}));

test("a test's history has each night's own mode and date, and leads to that night", () => visit('small/test.html#name=S :: USM/copy.cpp', async (page) => {
  assert.deepEqual(await labelsIn(page.locator('.nights').last()), ['r1 (2026-01-01): PASS', 'r2 (2026-01-02): PASS, only compiled', 'r3 (2026-01-03): PASS']);
  assert.match(await page.textContent('.results'), /Last good: r2 \(2026-01-02\)\. First bad: r3 \(2026-01-03\)/);
  await page.locator('.nights a').first().click();
  await page.getByText('Earlier build: r1').waitFor();
  assert.deepEqual(await shownTests(page), ['copy.cpp']);
}));

test("a test's page opens the real failure, and gives an XFAIL's line", () => visit('small/test.html#name=S :: Math/known.cpp', async (page) => {
  assert.deepEqual(await page.locator('details[open] pre').allTextContents(), ['step 1\nerror: the real one']);
  assert.match(await page.locator('.results tr', { hasText: 'cpu' }).textContent(), /XFAIL: cpu; error: the expected oneAt Math\/known.cpp:3/);
  assert.ok(!(await page.textContent('#test')).includes(work));
}));

test("a test's page gives a skip's line", () => visit('small/test.html#name=S :: Math/double.cpp', async (page) => {
  assert.match(await page.locator('.results tr', { hasText: 'igpu' }).textContent(), /At Math\/double.cpp:2/);
}));

test('an old link finds a renamed test', () => visit('small/test.html#name=S :: Old/scan.cpp', async (page) => {
  assert.equal(await page.textContent('h1'), 'S :: USM/scan.cpp');
}));

test('the matrix finds a test by its old name', expectTests({ 'q=S :: Old/scan.cpp': ['scan'], 'q=old/scan': ['scan'] }));

test("an old link finds a test that was renamed, by its target's name", () => {
  for (const [build, folder] of [['2026-01-01', 'Old'], ['2026-01-02', 'New']]) {
    const tests = ['T-vk', 'T-mtl'].flatMap((suite) => [`${folder}/a.cpp`, 'b.cpp', 'c.cpp'].map((name) => ({ name: `${suite} :: ${name}`, code: 'PASS' })));
    write('targets.json', JSON.stringify({ tests }));
    litboard('ingest', 'targets.json', '--db', 'targets.db', '--build', build);
  }
  litboard('report', '--db', 'targets.db', '-o', 'targets');
  return visit('targets/test.html#name=T-vk :: Old/a.cpp', async (page) => assert.equal(await page.textContent('h1'), 'T :: New/a.cpp'));
});

test('a deleted test keeps its page', () => visit('small/test.html#name=S :: Old/gone.cpp', async (page) => {
  assert.match(await page.textContent('.lead'), /the last to do so was r2/);
  await page.getByRole('link', { name: 'Find it in the matrix' }).click();
  await page.getByRole('link', { name: 'gone.cpp' }).waitFor();
}));

test('on a phone, names are whole, a failure out of sight is marked, and a tap explains a cell', () => visit('wide/matrix.html#q=joint', async (page) => {
  assert.equal(await page.locator('#matrix tbody th').evaluateAll((names) => names.filter((name) => name.scrollWidth > name.clientWidth).length), 0);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  assert.deepEqual(await page.locator('#matrix th.failing a').allTextContents(), [`${LONG}_2.cpp`]);
  await page.getByLabel('FAIL on lane29').tap();
  await page.locator('#cell-panel', { hasText: 'FAIL on lane29' }).waitFor();
}, PHONE));

test('twenty lanes fit a wide screen, and their figures stay apart', () => visit('wide/matrix.html', async (page) => {
  assert.ok(await page.locator('#matrix-frame').evaluate((frame) => frame.scrollWidth <= frame.clientWidth));
  const room = await page.locator('#matrix .share').first().evaluate((cell) => {
    const text = document.createRange();
    text.selectNodeContents(cell);
    return cell.clientWidth - text.getBoundingClientRect().width;
  });
  assert.ok(room >= 12, `${room} px`);
}, { viewport: { width: 2560, height: 1200 } }));

test('"Show more" adds a fixed number of rows, and leaves the others alone', () => visit('wide/matrix.html#q=Flat', async (page) => {
  const first = await page.locator('#matrix tbody a').first().elementHandle();
  for (const rows of [300, 500]) {
    await page.locator('[data-more]').click();
    assert.equal(await page.locator('#matrix tbody a').count(), rows);
  }
  assert.ok(await first.evaluate((link) => link.isConnected));
}));

test('a flat folder of 20,000 never has more than a page of new rows to draw', () => {
  writeRun('flat/a', Object.fromEntries(Array.from({ length: 20000 }, (_, i) => [`Flat/case_${i}.cpp`, 'PASS'])));
  litboard('report', 'flat', '-o', 'flat-site');
  return visit('flat-site/matrix.html', async (page) => {
    await page.locator('#matrix tbody').evaluate((body) => {
      window.added = 0;
      new MutationObserver((changes) => changes.forEach(({ addedNodes }) => (window.added += addedNodes.length))).observe(body, { childList: true });
    });
    for (const left of ['19,900', '19,700', '19,500']) await page.getByText(`Show more (${left} left)`).tap();
    assert.equal(await page.evaluate(() => window.added), 3 * 201);
  }, PHONE);
});

test('Back and reload keep "Show more" and the place', () => visit('wide/matrix.html#q=Flat&lane=lane10', async (page) => {
  const frameTop = () => page.locator('#matrix-frame').evaluate((frame) => frame.scrollTop);
  await page.locator('[data-more]').click();
  const link = page.getByText('case_0250.cpp');
  await link.scrollIntoViewIfNeeded();
  const top = await frameTop();
  assert.ok(top > 5000);
  await page.reload();
  assert.equal(await frameTop(), top);
  await link.click();
  await page.waitForSelector('#test table');
  await page.goBack();
  await link.waitFor();
  assert.equal(await frameTop(), top);
}));

for (const start of ['small/coverage.html', 'small.html#page=coverage']) {
  test(`Back and reload keep the open finding and the place, from ${start}`, () => visit(start, async (page) => {
    const finding = page.locator('.page:not([hidden]) details.row', { hasText: 'suspected hollow' });
    await finding.locator('summary').first().click();
    const link = finding.getByRole('link', { name: 'S :: Math/guarded.cpp' });
    await link.scrollIntoViewIfNeeded();
    const top = await page.evaluate(() => scrollY);
    assert.ok(top > 0);
    await link.click();
    await page.waitForSelector('#test table');
    for (const step of ['goBack', 'reload']) {
      await page[step]();
      await link.waitFor();
      assert.equal(await page.evaluate(() => scrollY), top, step);
    }
  }, { viewport: { width: 900, height: 300 } }));
}

test('the arrows keep their lane across folders, and the panel is entered and left', () => visit('small/matrix.html#q=fails anywhere', async (page) => {
  await page.getByRole('link', { name: 'known.cpp' }).focus();
  await press(page, 'ArrowRight', 'ArrowRight', 'ArrowDown', 'ArrowDown');
  assert.equal(await focused(page), 'FAIL, changed, on cuda');
  for (const [key, expected] of [['Escape', 'FAIL, changed, on cuda'], ['ArrowLeft', 'PASS on cpu']]) {
    await press(page, 'Enter');
    await page.waitForSelector('#cell-panel:focus');
    await press(page, 'Tab', 'Tab');
    assert.equal(await page.locator(':focus').textContent(), 'S :: USM/copy.cpp');
    await press(page, key);
    assert.equal(await focused(page), expected);
    assert.ok(await page.locator('#cell-panel').isHidden());
  }
}));

test('focus never hides under the names', () => visit('wide/matrix.html#q=joint', async (page) => {
  await page.locator('#matrix tbody a').first().focus();
  await press(page, 'End');
  for (let lane = 28; lane >= 10; lane--) {
    await press(page, 'ArrowLeft');
    assert.equal(await page.evaluate(() => {
      const { left, top, height } = document.activeElement.getBoundingClientRect();
      return document.elementFromPoint(left + 3, top + height / 2).ariaLabel;
    }), `PASS on lane${lane}`);
  }
}, { viewport: { width: 800, height: 800 } }));

test("the feature table's header stays in sight, and print has the whole table", () => visit('small/coverage.html', async (page) => {
  const frame = page.locator('.scroll:has(> .features)').first();
  const offset = await frame.evaluate((node) => {
    node.scrollTop = node.scrollHeight;
    return [node.scrollTop > 0, Math.round(node.querySelector('thead th').getBoundingClientRect().top - node.getBoundingClientRect().top)];
  });
  assert.deepEqual(offset, [true, 1]);
  await page.emulateMedia({ media: 'print' });
  assert.ok(await frame.evaluate((node) => node.scrollHeight <= node.clientHeight));
}, { viewport: { width: 900, height: 60 } }));

test('dotted names fold as paths do, and a name with one dot or a slash keeps its dots', () => {
  const results = { 'dEQP-VK.api.smoke': 'PASS', 'dEQP-VK.pipeline.image.case_1': 'PASS', 'dEQP-VK.pipeline.image.case_2': 'FAIL',
    'dEQP-VK.pipeline.depth': 'PASS', 'Queue.Submit': 'PASS', 'spec/gl-1.0.1/copy': 'PASS' };
  write('dotted/vk/results.json', JSON.stringify({ tests: Object.entries(results).map(([name, code]) => ({ name, code })) }));
  litboard('report', 'dotted', '-o', 'dotted-site');
  return visit('dotted-site/matrix.html', async (page) => {
    const rows = () => page.locator('#matrix tbody th').evaluateAll((names) => names.map((name) => ' '.repeat(name.style.getPropertyValue('--depth')) + name.textContent));
    assert.deepEqual(await rows(), ['dEQP-VK', 'spec/gl-1.0.1', 'Queue.Submit']);
    for (const name of ['dEQP-VK', 'pipeline', 'image']) await page.getByRole('button', { name }).click();
    assert.deepEqual(await rows(), ['dEQP-VK', ' api', ' pipeline', '  image', '   case_1', '   case_2', '  depth', 'spec/gl-1.0.1', 'Queue.Submit']);
    assert.equal(await rowOf(page, 'pipeline').locator('td').textContent(), '3/3✕1');
    await page.getByRole('link', { name: 'case_2' }).click();
    assert.equal(await page.locator('#test h1').textContent(), 'dEQP-VK.pipeline.image.case_2');
  });
});

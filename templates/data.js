// The data that report/site/matrix_script.c and test_scripts.c write, and how a cell looks.

/**
 * @typedef {{name: string, codes: string, present: boolean, executes: boolean, note: string | null,
 *   day: string | null, absence: string}} Lane
 * @typedef {{names: string, lanes: Lane[], features: {name: string, steps: string}[],
 *   builds: string[], scripts: (string | null)[], testsPerScript: number,
 *   joined?: [string, string][]}} MatrixData
 * @typedef {{directive: string, expression: string, file: string, line: number, url: string | null,
 *   reason: string | null, tracker: string | null, age_days: number | null}} Directive
 * @typedef {{url: string | null, former: string[], directives: Directive[],
 *   guards: {feature: string, file: string, line: number}[] | null}} Extra
 * @typedef {Record<'reason' | 'output' | 'history' | 'lastGood' | 'firstBad' | 'change' |
 *   'lastExecuted', string | null> & {ms: number | null}} CellDetail
 * @typedef {{tests: (number[] | Extra | 0)[][], texts: (string | null)[]}} TestScript
 * @typedef {{name: string, glyph: string, look: string}} Look
 */

/** In the order of core/model/status.h. @type {Look[]} */
const statuses = [
  { name: 'no result', glyph: '?', look: 'none' },
  { name: 'FAIL', glyph: '✕', look: 'failure' },
  { name: 'TIMEOUT', glyph: 'T', look: 'failure' },
  { name: 'UNRESOLVED', glyph: '!', look: 'failure' },
  { name: 'XPASS', glyph: '▲', look: 'failure' },
  { name: 'FLAKYPASS', glyph: '↻', look: 'doubt' },
  { name: 'XFAIL', glyph: '▽', look: 'expected' },
  { name: 'PASS', glyph: '✓', look: 'pass' },
  { name: 'UNSUPPORTED', glyph: '–', look: 'skip' },
  { name: 'SKIPPED', glyph: '»', look: 'doubt' },
  { name: 'EXCLUDED', glyph: '∅', look: 'skip' },
];
const hollowLook = { name: 'PASS, printed a skip or ran no program', glyph: '○', look: 'doubt' };
const compiledLook = { name: 'PASS, only compiled', glyph: 'c', look: 'expected' };
const noRunLook = { name: 'no run', glyph: '·', look: 'no-run' };
const FIRST_CODE = '#'.charCodeAt(0);
const HOLLOW = 1;
const CHANGED = 2;
const FLAKY = 4;

/** @param {number} code @returns {number} */
const statusOf = (code) => (code - FIRST_CODE) % statuses.length;
/** @param {number} code @returns {number} */
const flagsOf = (code) => Math.floor((code - FIRST_CODE) / statuses.length);
/** @param {number} status @returns {boolean} */
const isFailure = (status) => status >= 1 && status <= 4;
/** @param {number} status @returns {boolean} */
const hasRun = (status) => status >= 1 && status <= 7 && status !== 3;

/** @param {number} code @param {Lane} lane @returns {Look} */
function lookOf(code, lane) {
  if (code < FIRST_CODE) return noRunLook;
  if (flagsOf(code) & HOLLOW) return hollowLook;
  const look = statuses[statusOf(code)];
  return look.name === 'PASS' && lane.present && !lane.executes ? compiledLook : look;
}

/** @param {Look} look @returns {HTMLElement} */
function glyph(look) {
  return element('span', { class: `cell ${look.look}`, 'aria-hidden': 'true' }, look.glyph);
}

/** @returns {Record<string, unknown>} */
function loaded() {
  return Reflect.get(window, 'litboardData');
}

/** @returns {MatrixData} */
function matrixData() {
  return /** @type {MatrixData} */ (loaded().matrix);
}

/** @type {string[] | null} */
let splitNames = null;

/** @returns {string[]} */
function testNames() {
  splitNames ??= matrixData().names ? matrixData().names.split('\n') : [];
  return splitNames;
}

/** A link may name a test as its target reported it. @param {string} name @returns {string} */
function joinedName(name) {
  const suite = matrixData().joined?.find(([reported]) => name.startsWith(`${reported} :: `));
  return suite && !testNames().includes(name) ? suite[1] + name.slice(suite[0].length) : name;
}

/** A page opened from disk may not fetch, but it may load a script.
 * @param {number} number @returns {Promise<TestScript>} */
async function loadScript(number) {
  const path = matrixData().scripts[number];
  if (path) {
    await new Promise((onload, onerror) => {
      document.body.append(Object.assign(element('script', { src: path }), { onload, onerror }));
    });
  }
  const bytes = Uint8Array.from(atob(String(loaded()[`tests${number}`])), (c) => c.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).json();
}

/** @type {Promise<TestScript>[]} */
const testScripts = [];

/** @param {number} test @returns {Promise<{cells: CellDetail[], extra: Extra | 0}>} */
async function loadDetail(test) {
  const { testsPerScript, lanes } = matrixData();
  const number = Math.floor(test / testsPerScript);
  const { tests, texts } = await (testScripts[number] ??= loadScript(number));
  const row = tests[test % testsPerScript];
  const cells = lanes.map((_, lane) => {
    const [ms = 0, ...ids] = /** @type {number[]} */ (row[lane]);
    const [reason, output, history, lastGood, firstBad, change, lastExecuted] = ids.map((id) => texts[id]);
    return { ms: ms ? ms - 1 : null, reason, output, history, lastGood, firstBad, change, lastExecuted };
  });
  return { cells, extra: /** @type {Extra | 0} */ (row[lanes.length]) };
}

/** What there is to say of one result. @param {Lane} lane @param {number} test
 * @param {CellDetail} cell @returns {HTMLElement[]} */
function describeCell(lane, test, cell) {
  const code = lane.codes.charCodeAt(test);
  const skipped = statuses[statusOf(code)].name === 'UNSUPPORTED';
  const reason = statusOf(code) ? cell.reason ?? (skipped ? 'No reason was given.' : null) : lane.absence;
  const notes = [
    cell.change && `To run it: ${cell.change}.`,
    cell.firstBad && `Last good: ${cell.lastGood ?? 'unknown'}. First bad: ${cell.firstBad}.`,
    cell.lastExecuted && `Last executed: ${cell.lastExecuted}.`,
    flagsOf(code) & FLAKY ? 'It is flaky on this lane.' : null,
  ];
  return [
    ...(reason ? [element('div', {}, reason)] : []),
    ...notes.flatMap((note) => (note ? [element('div', { class: 'quiet' }, note)] : [])),
  ];
}

const LOAD_FAILURE = 'The details could not be loaded. The report may have been replaced: reload the page.';

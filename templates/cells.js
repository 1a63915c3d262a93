// A cell is one result as a number: its status, and flags. This is how it is read, and how it looks.

/**
 * @typedef {{name: string, glyph: string, look: string}} Look
 * @typedef {{lane: number, name: string, cells: Uint16Array, run: Run | null, note: string | null,
 *   day: string | null, before?: Uint16Array}} Column
 * One lane in one build. `before` has its cells in the build that it is compared with.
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

const STATUS_BITS = 15;
// These three are in a code, in this order; see report/site/history_codes.h.
const HOLLOW = 1 << 4;
const CHANGED = 1 << 5;
const FLAKY = 1 << 6;
const SUSPECTED = 1 << 7;
const COMPILED = 1 << 8;
/** A pass that does not exercise the feature that the reader asked about. */
const UNEXERCISED = 1 << 9;
/** No result, from a run that may have left out tests that it had. */
const UNKNOWN = 1 << 10;
const NO_RUN = 1 << 11;
const CELL_VALUES = 1 << 12;
const FIRST_CODE = '#'.charCodeAt(0);

/** The first whose flag a pass has is its look. @type {[number, Look][]} */
const passLooks = [
  [HOLLOW, { name: 'PASS, printed a skip or ran no program', glyph: '○', look: 'doubt' }],
  [COMPILED, { name: 'PASS, only compiled', glyph: 'c', look: 'expected' }],
  [UNEXERCISED, { name: 'PASS, not shown to exercise the feature', glyph: '◇', look: 'doubt' }],
  [SUSPECTED, { name: 'PASS, suspected hollow', glyph: '◌', look: 'doubt' }],
];
const noRunLook = { name: 'no run', glyph: '·', look: 'no-run' };

/** @param {number} cell @returns {string} */
const statusName = (cell) => statuses[cell & STATUS_BITS].name;
/** @param {number} cell @returns {boolean} */
const isListed = (cell) => (cell & STATUS_BITS) > 0;
/** @param {number} cell @returns {boolean} */
const isFailure = (cell) => statuses[cell & STATUS_BITS].look === 'failure';
/** @param {number} cell @returns {boolean} */
const hasPassStatus = (cell) => statusName(cell) === 'PASS' || statusName(cell) === 'FLAKYPASS';
/** @param {number} cell @returns {boolean} */
const isCleanPass = (cell) => hasPassStatus(cell) && !(cell & (HOLLOW | COMPILED));
/** @param {number} cell @returns {boolean} */
const hasRun = (cell) => hasPassStatus(cell) || ['FAIL', 'TIMEOUT', 'XPASS', 'XFAIL'].includes(statusName(cell));
/** @param {number} cell @returns {boolean} */
const isExecuted = (cell) => hasRun(cell) && !(cell & COMPILED);

/** What is not known is no difference. @param {number} a @param {number} b @returns {boolean} */
const cellsDiffer = (a, b) => !((a | b) & UNKNOWN) && ((a ^ b) & (STATUS_BITS | HOLLOW | COMPILED)) !== 0;

/** `value` for every cell, since a look-up is quicker than a call.
 * @param {(cell: number) => number | boolean} value @returns {Uint8Array} */
function cellTable(value) {
  const table = new Uint8Array(CELL_VALUES);
  for (let cell = 0; cell < CELL_VALUES; cell++) if ((cell & STATUS_BITS) < statuses.length) table[cell] = Number(value(cell));
  return table;
}

/** @param {number} code @param {Run | null} run @returns {number} */
function cellOf(code, run) {
  if (code < FIRST_CODE) return NO_RUN | UNKNOWN;
  const cell = ((code - FIRST_CODE) % statuses.length) | (Math.floor((code - FIRST_CODE) / statuses.length) * HOLLOW);
  if (!isListed(cell)) return run?.listsAll ? cell : cell | UNKNOWN;
  return hasRun(cell) && !run?.executes ? cell | COMPILED : cell;
}

/** @param {string} codes @param {Run | null} run @returns {Uint16Array} */
function cellsOf(codes, run) {
  const byCode = Uint16Array.from({ length: 128 }, (_, code) => cellOf(code, run));
  const cells = new Uint16Array(codes.length);
  for (let test = 0; test < cells.length; test++) cells[test] = byCode[codes.charCodeAt(test)];
  return cells;
}

/** @param {number} cell @returns {Look} */
function lookOf(cell) {
  if (cell & NO_RUN) return noRunLook;
  const special = hasPassStatus(cell) ? passLooks.find(([flag]) => cell & flag) : null;
  return special?.[1] ?? statuses[cell & STATUS_BITS];
}

/** @param {Look} look @returns {HTMLElement} */
function glyph(look) {
  return element('span', { class: `cell ${look.look}`, 'aria-hidden': 'true' }, look.glyph);
}

/** @param {Iterable<Look>} looks @returns {HTMLElement[]} */
function legendItems(looks) {
  return [...looks].map((look) => element('li', {}, glyph(look), look.name));
}

/** @type {Column[] | null} */
let latest = null;

/** The runs that speak for the fleet in the report's own build. @returns {Column[]} */
function latestColumns() {
  latest ??= matrixData().lanes.flatMap(({ name, current, codes, suspected, run, day }, lane) => {
    if (!current) return [];
    const cells = cellsOf(codes, run);
    for (const test of rowsOf(suspected)) cells[test] |= SUSPECTED;
    return [{ lane, name, cells, run, note: run ? run.note : 'missing', day }];
  });
  return latest;
}

/** @type {Promise<Column[]>[]} */
const earlier = [];

/** An earlier build has only its own runs. @param {number} build @returns {Promise<Column[]>} */
async function loadColumns(build) {
  const { lanes, builds } = matrixData();
  if (build === builds.length - 1) return latestColumns();
  earlier[build] ??= loadPacked('build', build).then((codes) => lanes.flatMap(({ name, current }, lane) => {
    const run = builds[build].runs[lane];
    const cells = cellsOf(/** @type {string[]} */ (codes)[lane], run);
    return run || current ? [{ lane, name, cells, run, note: run ? run.note : 'no run', day: null }] : [];
  }));
  return earlier[build];
}

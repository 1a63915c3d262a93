// What report/site/test_scripts.c says of each test in the report's own build.

/** After the time, in the order of that file. */
const CELL_FIELDS = /** @type {const} */ (['history', 'reason', 'output', 'change', 'directives', 'lastExecuted',
  'suspicion', 'lastGood', 'firstBad', 'cause', 'issue']);

/**
 * @typedef {{directive: string, expression: string, file: string, line: number, url: string | null,
 *   reason: string | null, tracker: string | null, age_days: number | null}} Directive
 * @typedef {{url: string | null, owners: string[], directives: Directive[],
 *   guards: {feature: string, file: string, line: number}[]}} Extra
 * @typedef {{name: string, day: string, href: string | null, revisions: {text: string, url: string | null}[]}} BuildLabel
 * @typedef {typeof CELL_FIELDS[number]} CellField
 * @typedef {Record<CellField, string | null> & {ms: number | null}} CellDetail
 * @typedef {{cells: CellDetail[], extra: Extra}} Detail
 * @typedef {{tests: (number[] | Extra | 0)[][], texts: (string | null)[]}} TestScript
 */

/** @type {Extra} */
const noExtra = { url: null, owners: [], directives: [], guards: [] };
/** @type {Promise<TestScript>[]} */
const testScripts = [];

/** @param {number} number @returns {Promise<TestScript>} */
function loadTestScript(number) {
  testScripts[number] ??= /** @type {Promise<TestScript>} */ (loadPacked('tests', number));
  return testScripts[number];
}

/** @param {TestScript['tests'][number]} row @returns {Extra} */
const extraOf = (row) => /** @type {Extra | 0} */ (row.at(-1)) || noExtra;

/** @param {number} test @returns {Promise<Detail>} */
async function loadDetail(test) {
  const { testsPerScript, lanes } = matrixData();
  const { tests, texts } = await loadTestScript(Math.floor(test / testsPerScript));
  const row = tests[test % testsPerScript];
  const cells = lanes.map((_, lane) => {
    const [ms = 0, ...ids] = /** @type {number[]} */ (row[lane]);
    const fields = Object.fromEntries(CELL_FIELDS.map((field, index) => [field, texts[ids[index] ?? 0]]));
    return /** @type {CellDetail} */ ({ ...fields, ms: ms ? ms - 1 : null });
  });
  return { cells, extra: extraOf(row) };
}

/** Finds the tests that have `words`, in lower case, in one of `fields` on one of `columns`, or in their `extra`.
 * @param {string} words @param {Column[]} columns
 * @param {{fields: CellField[], extra: (extra: Extra) => (string | null)[]}} where @returns {Promise<Uint8Array>} */
async function searchDetails(words, columns, { fields, extra }) {
  const scripts = await Promise.all(matrixData().scripts.tests.map((_, number) => loadTestScript(number)));
  const places = fields.map((field) => CELL_FIELDS.indexOf(field) + 1);
  /** @param {string | null} text @returns {boolean} */
  const hasWords = (text) => text?.toLowerCase().includes(words) ?? false;
  const found = new Uint8Array(leafNames().length);
  let test = 0;
  for (const { tests, texts } of scripts) {
    const matching = texts.map(hasWords);
    for (const row of tests) {
      found[test++] = Number(extra(extraOf(row)).some(hasWords)
        || columns.some(({ lane }) => places.some((place) => matching[/** @type {number[]} */ (row[lane])[place] ?? 0])));
    }
  }
  return found;
}

/** @param {Directive} directive @returns {Node | string} */
const directivePlace = ({ file, line, url }) => webLink(`${file}:${line}`, url);

/** @param {Column} column @returns {string} */
const absenceWords = ({ run }) => run?.absence ?? 'The lane has no run in this build.';

/** @param {number} cell @param {CellDetail} detail @param {Directive[]} deciding @returns {string | null} */
function reasonWords(cell, { reason }, deciding) {
  const status = statusName(cell);
  if (status === 'UNSUPPORTED') return reason ?? 'No reason was given.';
  if (status !== 'XFAIL' && status !== 'XPASS') return reason;
  const expectations = deciding.map(({ directive, expression }) => `${directive}: ${expression}`);
  return [...expectations, reason].filter(Boolean).join('; ') || 'It is expected to fail.';
}

/** "NAME (day, revisions)", without a day that the name already says.
 * @param {string | null} json a BuildLabel @returns {(Node | string)[]} */
function buildLinks(json) {
  if (!json) return ['unknown'];
  const { name, day, href, revisions } = /** @type {BuildLabel} */ (JSON.parse(json));
  const facts = [...(name.includes(day) ? [] : [day]), ...revisions.map(({ text, url }) => webLink(text, url))];
  const aside = facts.length ? [...facts.flatMap((fact, index) => [index ? ', ' : ' (', fact]), ')'] : [];
  return [href ? element('a', { href }, name) : name, ...aside];
}

/** What there is to say of one result. @param {Column} column @param {number} test
 * @param {Detail} details @returns {HTMLElement[]} */
function describeCell(column, test, { cells, extra }) {
  const cell = column.cells[test];
  const detail = cells[column.lane];
  const deciding = detail.directives?.split(',').map((number) => extra.directives[Number(number)]) ?? [];
  const lines = [
    isListed(cell) ? reasonWords(cell, detail, deciding) : absenceWords(column),
    detail.suspicion && `Suspected hollow: ${detail.suspicion}.`,
  ];
  const notes = [
    detail.issue && `Known issue: ${detail.issue}.`,
    detail.change && `To run it: ${detail.change}.`,
    detail.firstBad && ['Last good: ', ...buildLinks(detail.lastGood), '. First bad: ', ...buildLinks(detail.firstBad), '.'],
    detail.lastExecuted && ['Last executed: ', ...buildLinks(detail.lastExecuted), '.'],
    cell & FLAKY ? 'It is flaky on this lane.' : null,
  ];
  return [
    ...lines.flatMap((line) => (line ? [element('div', {}, line)] : [])),
    ...deciding.map((directive) => element('div', { class: 'quiet' }, 'At ', directivePlace(directive), directive.reason && `: ${directive.reason}`)),
    ...notes.flatMap((note) => (note ? [element('div', { class: 'quiet' }, ...[note].flat())] : [])),
  ];
}

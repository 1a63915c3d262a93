// The data that report/site/matrix_script.c writes, and the packed scripts that it names.

/**
 * @typedef {{executes: boolean, listsAll: boolean, note: string | null, absence: string}} Run
 * @typedef {{name: string, current: boolean, codes: string, suspected: string, run: Run | null,
 *   day: string | null}} Lane
 * A lane that is not `current` ran only in earlier builds. `day` is set if its run is of an earlier one.
 * @typedef {{name: string, day: string, runs: (Run | null)[]}} Build
 * @typedef {{name: string, short: string, steps: string,
 *   lanes: ({lacks: boolean, unexercised: string} | null)[]}} Feature
 * @typedef {'tests' | 'build' | 'lists'} Stem
 * @typedef {{lanes: Lane[], features: Feature[], builds: Build[],
 *   former: [string, number][], joined: [string, string][],
 *   scripts: Record<Stem, (string | null)[]>, lists: Record<string, number>, testsPerScript: number}} MatrixData
 * @typedef {{folders: [number, string][], leaves: string}} RowNames
 * Each folder holds from its row up to the next one's. `leaves` has a line for each row.
 */

const LOAD_FAILURE = 'The details could not be loaded. The report may have been replaced: reload the page.';

/** @returns {Record<string, unknown>} */
function loaded() {
  return Reflect.get(window, 'litboardData');
}

/** @returns {MatrixData} */
function matrixData() {
  return /** @type {MatrixData} */ (loaded().matrix);
}

/** @returns {RowNames} */
function rowNames() {
  return /** @type {RowNames} */ (loaded().names);
}

/** @type {string[] | null} */
let splitLeaves = null;
/** @type {string[] | null} */
let wholeNames = null;

/** Each row's name, without its folder. @returns {string[]} */
function leafNames() {
  splitLeaves ??= rowNames().leaves ? rowNames().leaves.split('\n') : [];
  return splitLeaves;
}

/** A value for each row, made once for each folder. @template T @param {(folder: string) => T} valueOf @returns {T[]} */
function byRow(valueOf) {
  const { folders } = rowNames();
  const values = new Array(leafNames().length);
  folders.forEach(([first, folder], index) => values.fill(valueOf(folder), first, folders[index + 1]?.[0]));
  return values;
}

/** @returns {string[]} */
function testNames() {
  wholeNames ??= byRow((folder) => folder).map((folder, test) => folder + leafNames()[test]);
  return wholeNames;
}

/** A link may use a name that the test has lost, or the one that its target reported.
 * @param {string} name @returns {number} its row, or -1 */
function findTest(name) {
  const { joined, former } = matrixData();
  const suite = joined.find(([reported]) => name.startsWith(`${reported} :: `));
  const names = suite ? [name, suite[1] + name.slice(suite[0].length)] : [name];
  return names.map((each) => testNames().indexOf(each)).find((test) => test >= 0)
    ?? former.find(([old]) => names.includes(old))?.[1] ?? -1;
}

/** @param {string} steps the distance from each row to the next @returns {number[]} */
function rowsOf(steps) {
  let test = 0;
  return steps ? steps.split(',').map((step) => (test += Number(step))) : [];
}

/** @param {{name: string, day: string}} build @returns {string} */
function buildLabel({ name, day }) {
  return name.includes(day) ? name : `${name} (${day})`;
}

/** A page opened from disk may not fetch, but it may load a script.
 * @param {Stem} stem @param {number} number @returns {Promise<unknown>} */
async function loadPacked(stem, number) {
  const path = matrixData().scripts[stem][number];
  if (path) {
    await new Promise((onload, onerror) => {
      document.body.append(Object.assign(element('script', { src: path }), { onload, onerror }));
    });
  }
  const bytes = Uint8Array.from(atob(String(loaded()[`${stem}${number}`])), (c) => c.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).json();
}

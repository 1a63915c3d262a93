// The matrix's folders and their counts. Nothing here touches the page.

/**
 * @typedef {{label: string, path: string, parent: Folder | null, folders: Folder[], tests: number[],
 *   matches: number, counts: Uint32Array}} Folder
 * `tests` are those that match the filter; `counts` has the figures of countsOf for each column.
 * @typedef {{root: Folder, folders: Folder[], homes: Folder[]}} Tree
 */

const COUNTS = 5;

/** @param {Folder} folder @param {number} column
 * @returns {Record<'listed' | 'executed' | 'failed' | 'hollow' | 'suspected', number>} */
function countsOf({ counts }, column) {
  const [listed, executed, failed, hollow, suspected] = counts.subarray(column * COUNTS);
  return { listed, executed, failed, hollow, suspected };
}

/** A path ends in "/", " :: " or, for a dotted name, "."; see report/site/row_names.c. @returns {Tree} */
function buildTree() {
  const width = Math.max(matrixData().lanes.length, 2) * COUNTS;
  /** @type {Map<string, Folder>} */
  const byPath = new Map();

  /** @param {string} path @returns {Folder} */
  const folderAt = (path) => {
    let folder = byPath.get(path);
    if (folder) return folder;
    const bare = path.replace(/([/.]| :: )$/, '');
    const nested = bare.includes(' :: ') ? Math.max(bare.indexOf(' :: ') + 4, bare.lastIndexOf('/') + 1) : 0;
    const start = path.endsWith('.') ? bare.lastIndexOf('.') + 1 : nested;
    const parent = path ? folderAt(path.slice(0, start)) : null;
    folder = { label: bare.slice(start) || '/', path, parent, folders: [], tests: [], matches: 0, counts: new Uint32Array(width) };
    parent?.folders.push(folder);
    byPath.set(path, folder);
    return folder;
  };

  const root = folderAt('');
  const homes = byRow(folderAt);
  return { root, folders: [...byPath.values()], homes };
}

/** @param {Folder} folder @param {Column[]} columns @param {Uint8Array} bitsOf @returns {void} */
function countOwnTests({ tests, counts }, columns, bitsOf) {
  for (let column = 0; column < columns.length; column++) {
    const { cells } = columns[column];
    let listed = 0, executed = 0, failed = 0, hollow = 0, suspected = 0;
    for (let i = 0; i < tests.length; i++) {
      const bits = bitsOf[cells[tests[i]]];
      listed += bits & 1;
      executed += (bits >> 1) & 1;
      failed += (bits >> 2) & 1;
      hollow += (bits >> 3) & 1;
      suspected += bits >> 4;
    }
    const at = column * COUNTS;
    counts[at] += listed;
    counts[at + 1] += executed;
    counts[at + 2] += failed;
    counts[at + 3] += hollow;
    counts[at + 4] += suspected;
  }
}

/** Sets each folder's tests and counts. For a feature, only what exercises it counts as executed.
 * @param {Tree} tree @param {Answer} answer @returns {void} */
function fillFolders(tree, { kept, columns, feature }) {
  for (const folder of tree.folders) {
    folder.tests = [];
    folder.matches = 0;
    folder.counts.fill(0);
  }
  for (let test = 0; test < kept.length; test++) if (kept[test]) tree.homes[test].tests.push(test);
  const counting = feature ? (/** @type {number} */ cell) => isCleanPass(cell) && !(cell & UNEXERCISED) : isExecuted;
  const bitsOf = cellTable((cell) => Number(isListed(cell)) | (Number(counting(cell)) << 1) | (Number(isFailure(cell)) << 2)
    | (cell & HOLLOW ? 1 << 3 : 0) | (cell & SUSPECTED ? 1 << 4 : 0));
  // A folder comes after its parent, so going backwards adds each one up before it is needed.
  for (const folder of [...tree.folders].reverse()) {
    const { counts, tests, parent } = folder;
    folder.matches += tests.length;
    if (tests.length) countOwnTests(folder, columns, bitsOf);
    if (!parent) continue;
    parent.matches += folder.matches;
    for (let i = 0; folder.matches && i < counts.length; i++) parent.counts[i] += counts[i];
  }
}

// The matrix's folders and filters. Nothing here touches the page.

/**
 * @typedef {{label: string, path: string, parent: Folder | null, folders: Folder[], tests: number[],
 *   matches: number, counts: Uint32Array}} Folder
 * `tests` are those that match the filter; `counts` has listed, executed and failed for each lane.
 * @typedef {{root: Folder, folders: Folder[], homes: Folder[], lowerNames: string[]}} Tree
 * @typedef {{q: string, status: string, lane: string, feature: string, show: string[]}} Filter
 */

/** Where a test's own name starts. @param {string} name @returns {number} */
function leafStart(name) {
  const separator = name.indexOf(' :: ');
  const start = separator < 0 ? 0 : separator + 4;
  // CTest names a test's class after the test.
  if (name.length === 2 * separator + 4 && name.endsWith(name.slice(0, separator))) return 0;
  return Math.max(start, name.lastIndexOf('/') + 1);
}

/** @returns {Tree} */
function buildTree() {
  const width = matrixData().lanes.length * 3;
  /** @type {Map<string, Folder>} */
  const byPath = new Map();

  /** @param {string} path @returns {Folder} */
  const folderAt = (path) => {
    let folder = byPath.get(path);
    if (folder) return folder;
    const bare = path.replace(/(\/| :: )$/, '');
    const start = bare.includes(' :: ') ? Math.max(bare.indexOf(' :: ') + 4, bare.lastIndexOf('/') + 1) : 0;
    const parent = path ? folderAt(path.slice(0, start)) : null;
    folder = { label: bare.slice(start) || '/', path, parent, folders: [], tests: [], matches: 0, counts: new Uint32Array(width) };
    parent?.folders.push(folder);
    byPath.set(path, folder);
    return folder;
  };

  const root = folderAt('');
  const homes = testNames().map((name) => folderAt(name.slice(0, leafStart(name))));
  return { root, folders: [...byPath.values()], homes, lowerNames: matrixData().names.toLowerCase().split('\n') };
}

/** @param {string} feature @returns {Set<number>} */
function testsNeeding(feature) {
  let test = 0;
  const steps = matrixData().features.find(({ name }) => name === feature)?.steps.split(',') ?? [];
  return new Set(steps.map((step) => (test += Number(step))));
}

/** @param {Uint8Array} found @param {string} codes @param {Uint8Array} accepted @returns {void} */
function markAccepted(found, codes, accepted) {
  for (let test = 0; test < found.length; test++) found[test] |= accepted[codes.charCodeAt(test)];
}

/** Clears `kept` for each test unless `accept` holds for it on one of `lanes`.
 * @param {Uint8Array} kept @param {Lane[]} lanes
 * @param {(code: number, lane: Lane) => unknown} accept @param {boolean} wanted @returns {void} */
function keepWhereAny(kept, lanes, accept, wanted = true) {
  const found = new Uint8Array(kept.length);
  for (const lane of lanes) {
    markAccepted(found, lane.codes, Uint8Array.from({ length: 128 }, (_, code) => (code >= FIRST_CODE && accept(code, lane) ? 1 : 0)));
  }
  for (let test = 0; test < kept.length; test++) kept[test] &= wanted ? found[test] : found[test] ^ 1;
}

/** @param {Uint8Array} kept @param {Lane[]} lanes @returns {void} */
function keepDiffering(kept, [first, ...others]) {
  for (let test = 0; test < kept.length; test++) {
    const status = first && statusOf(first.codes.charCodeAt(test));
    let differs = false;
    for (let i = 0; kept[test] && !differs && i < others.length; i++) differs = statusOf(others[i].codes.charCodeAt(test)) !== status;
    kept[test] = Number(differs);
  }
}

/** @param {Tree} tree @param {Filter} filter @returns {Uint8Array} */
function selectTests(tree, { q, status, lane, feature, show }) {
  const fleet = matrixData().lanes.filter(({ present }) => present);
  const lanes = lane ? matrixData().lanes.filter(({ name }) => name === lane) : fleet;
  const kept = new Uint8Array(tree.homes.length).fill(1);
  for (const word of q.toLowerCase().split(' ').filter(Boolean)) {
    for (let test = 0; test < kept.length; test++) if (!tree.lowerNames[test].includes(word)) kept[test] = 0;
  }
  if (feature) {
    const needing = testsNeeding(feature);
    for (let test = 0; test < kept.length; test++) if (!needing.has(test)) kept[test] = 0;
  }
  if (status) keepWhereAny(kept, lanes, (code) => statuses[statusOf(code)].name === status);
  if (show.includes('failing')) keepWhereAny(kept, lanes, (code) => isFailure(statusOf(code)));
  for (const [name, flag] of Object.entries({ hollow: HOLLOW, changed: CHANGED, flaky: FLAKY })) {
    if (show.includes(name)) keepWhereAny(kept, lanes, (code) => flagsOf(code) & flag);
  }
  if (show.includes('nowhere')) keepWhereAny(kept, fleet, (code, { executes }) => executes && hasRun(statusOf(code)), false);
  if (show.includes('differing')) keepDiffering(kept, fleet);
  return kept;
}

/** For each code, a bit each for listed, ran and failed. @returns {Uint8Array} */
function codeBits() {
  return Uint8Array.from({ length: 128 }, (_, code) => {
    const status = statusOf(code);
    return Number(status > 0) | (Number(hasRun(status)) << 1) | (Number(isFailure(status)) << 2);
  });
}

/** @param {Folder} folder @param {Lane[]} lanes @param {Uint8Array} bitsOf @returns {void} */
function countOwnTests({ tests, counts }, lanes, bitsOf) {
  for (let lane = 0; lane < lanes.length; lane++) {
    const { codes, executes } = lanes[lane];
    let listed = 0, ran = 0, failed = 0;
    for (let i = 0; i < tests.length; i++) {
      const bits = bitsOf[codes.charCodeAt(tests[i])];
      listed += bits & 1;
      ran += (bits >> 1) & 1;
      failed += bits >> 2;
    }
    counts[lane * 3] += listed;
    counts[lane * 3 + 1] += executes ? ran : 0;
    counts[lane * 3 + 2] += failed;
  }
}

/** Sets each folder's tests and counts. @param {Tree} tree @param {Filter} filter @returns {void} */
function applyFilter(tree, filter) {
  const kept = selectTests(tree, filter);
  for (const folder of tree.folders) {
    folder.tests = [];
    folder.matches = 0;
    folder.counts.fill(0);
  }
  for (let test = 0; test < kept.length; test++) if (kept[test]) tree.homes[test].tests.push(test);
  const { lanes } = matrixData();
  const bitsOf = codeBits();
  // A folder comes after its parent, so going backwards adds each one up before it is needed.
  for (const folder of [...tree.folders].reverse()) {
    const { counts, tests, parent } = folder;
    folder.matches += tests.length;
    if (tests.length) countOwnTests(folder, lanes, bitsOf);
    if (!parent) continue;
    parent.matches += folder.matches;
    for (let i = 0; folder.matches && i < counts.length; i++) parent.counts[i] += counts[i];
  }
}

// Which columns and tests the matrix shows for a filter. Nothing here touches the page.

/**
 * @typedef {Record<'q' | 'status' | 'lane' | 'versus' | 'feature' | 'build' | 'against', string> & {show: string[]}} Filter
 * @typedef {{fleet: Column[], columns: Column[], isLatest: boolean, feature: Feature | null}} View
 * `fleet` has every lane, and `columns` those on screen. `feature` is set if they mark what exercises it.
 * @typedef {View & {kept: Uint8Array, total: number, show: string[]}} Answer
 * A set of tests is a 0 or 1 for each row.
 */

/** A filter that cannot be answered. Its message is for the reader. */
class FilterError extends Error {}

/** @template {{name: string}} T @param {T[]} choices @param {string} name @param {string} noun @returns {T} */
function named(choices, name, noun) {
  const choice = choices.find((each) => each.name === name);
  if (!choice) throw new FilterError(`This matrix has no ${noun} “${name}”.`);
  return choice;
}

/** @param {string} name empty for the latest @returns {number} */
function buildNumber(name) {
  const { builds } = matrixData();
  const number = name ? builds.findIndex((build) => build.name === name) : builds.length - 1;
  if (number < 0) throw new FilterError(`This matrix has no build “${name}”. It goes back to ${buildLabel(builds[0])}.`);
  return number;
}

/** @param {View} view @param {string} what @returns {void} */
function requireLatest({ isLatest }, what) {
  if (!isLatest) throw new FilterError(`${what} is known only for the latest build.`);
}

/** @param {Column} column @param {Column[]} baseline @returns {Column} */
function compared(column, baseline) {
  const before = baseline.find(({ lane }) => lane === column.lane)?.cells ?? column.cells;
  return { ...column, before, cells: column.cells.map((cell, test) => (cellsDiffer(cell, before[test]) ? cell | CHANGED : cell & ~CHANGED)) };
}

/** @param {Column} column @param {Feature} feature @returns {Column} */
function judgedFor(column, { short, lanes }) {
  const cells = column.cells.slice();
  for (const test of rowsOf(lanes[column.lane]?.unexercised ?? '')) cells[test] |= UNEXERCISED;
  return { ...column, cells, note: column.note ?? (lanes[column.lane]?.lacks ? `lacks ${short}` : null) };
}

/** Those with exactly that name, else those that have it in theirs.
 * @template T @param {T[]} choices @param {(choice: T) => string[]} namesOf
 * @param {string} words @param {string} noun @returns {T[]} */
function calledLike(choices, namesOf, words, noun) {
  const wanted = words.toLowerCase();
  const exact = choices.filter((choice) => namesOf(choice).some((name) => name.toLowerCase() === wanted));
  const found = exact.length ? exact : choices.filter((choice) => namesOf(choice).some((name) => name.toLowerCase().includes(wanted)));
  if (!found.length) throw new FilterError(`This matrix has no ${noun} like “${words}”.`);
  return found;
}

/** @param {string} words @returns {Feature[]} */
const featuresLike = (words) => calledLike(matrixData().features, ({ name, short }) => [name, short], words, 'needed feature');
/** @param {View} view @param {string} words @returns {Column[]} */
const lanesLike = ({ fleet }, words) => calledLike(fleet, ({ name }) => [name], words, 'lane');

/** @param {Filter} filter @param {Term[]} terms @returns {Feature | null} */
function featureAskedAbout({ feature }, terms) {
  if (feature) return named(matrixData().features, feature, 'needed feature');
  const asked = terms.flatMap((term) => (term.kind === 'key' && term.key === 'need' && !term.negated ? featuresLike(term.words) : []));
  return asked.length && asked.every(({ short }) => short === asked[0].short) ? asked[0] : null;
}

/** @param {Filter} filter @param {Term[]} terms @returns {Promise<View>} */
async function loadView(filter, terms) {
  const build = buildNumber(filter.build);
  const isLatest = build === buildNumber('');
  const feature = isLatest ? featureAskedAbout(filter, terms) : null;
  const baseline = filter.against ? await loadColumns(buildNumber(filter.against)) : null;
  let fleet = await loadColumns(build);
  if (baseline) fleet = fleet.map((column) => compared(column, baseline));
  if (feature) fleet = fleet.map((column) => judgedFor(column, feature));
  if (filter.versus && !filter.lane) throw new FilterError(`Choose a lane to compare with ${filter.versus}.`);
  const chosen = [filter.lane, filter.versus].filter(Boolean).map((name) => named(fleet, name, 'lane'));
  return { fleet, columns: chosen.length ? chosen : fleet, isLatest, feature };
}

/** @param {Uint8Array} found @param {Uint16Array} cells @param {Uint8Array} accepted @returns {void} */
function markAccepted(found, cells, accepted) {
  for (let test = 0; test < found.length; test++) found[test] |= accepted[cells[test]];
}

/** @param {Column[]} columns @param {(cell: number) => boolean} accept @returns {Uint8Array} */
function testsWhereAny(columns, accept) {
  const found = new Uint8Array(leafNames().length);
  const accepted = cellTable(accept);
  for (const { cells } of columns) markAccepted(found, cells, accepted);
  return found;
}

/** @param {(test: number) => boolean} accept @returns {Uint8Array} */
function testsWhere(accept) {
  const found = new Uint8Array(leafNames().length);
  for (let test = 0; test < found.length; test++) found[test] = accept(test) ? 1 : 0;
  return found;
}

/** @param {Uint8Array} kept @param {Uint8Array} found @returns {Uint8Array} */
function keepOnly(kept, found) {
  for (let test = 0; test < kept.length; test++) kept[test] &= found[test];
  return kept;
}

/** @param {Uint8Array} found @returns {Uint8Array} */
const allBut = (found) => found.map((bit) => bit ^ 1);

/** @param {Uint8Array} found @returns {number} */
function countTests(found) {
  let count = 0;
  for (let test = 0; test < found.length; test++) count += found[test];
  return count;
}

/** @param {Column[]} columns @returns {Uint8Array} */
function testsDiffering(columns) {
  const [first, ...others] = columns.filter(({ run }) => run).map(({ cells }) => cells);
  const found = new Uint8Array(leafNames().length);
  for (const cells of others) {
    for (let test = 0; test < found.length; test++) if ((cells[test] ^ first[test]) & STATUS_BITS) found[test] = 1;
  }
  return found;
}

/** @param {Feature[]} features @returns {Uint8Array} */
function testsNeeding(features) {
  const found = new Uint8Array(leafNames().length);
  for (const { steps } of features) for (const test of rowsOf(steps)) found[test] = 1;
  return found;
}

/** @param {string} text @returns {string} */
const literally = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** What the rest of a name must match, for the whole of it to hold the words.
 * @param {string} folder @param {string} wanted @returns {string} */
function leafPattern(folder, wanted) {
  if (folder.includes(wanted)) return '';
  let pattern = literally(wanted);
  for (let cut = 1; cut < wanted.length; cut++) {
    if (folder.endsWith(wanted.slice(0, cut))) pattern += `|^${literally(wanted.slice(cut))}`;
  }
  return pattern;
}

/** Words are matched without putting whole names together, since there may be a million. @param {string} words @returns {Uint8Array} */
function testsNamed(words) {
  const wanted = words.toLowerCase();
  const { folders } = rowNames();
  const leaves = leafNames();
  const found = new Uint8Array(leaves.length);
  folders.forEach(([first, folder], index) => {
    const pattern = new RegExp(leafPattern(folder.toLowerCase(), wanted), 'i');
    const end = folders[index + 1]?.[0] ?? leaves.length;
    for (let test = first; test < end; test++) found[test] = pattern.test(leaves[test]) ? 1 : 0;
  });
  for (const [name, test] of matrixData().former) if (name.toLowerCase().includes(wanted)) found[test] = 1;
  const exact = words.includes(' :: ') ? findTest(words) : -1;
  if (exact >= 0) found[exact] = 1;
  return found;
}

/** @param {View} view @param {Verb} verb @param {string} scope @param {Term[]} terms @returns {Uint8Array} */
function testsInScope(view, { holds, contradicts }, scope, terms) {
  const mentioned = scope === 'elsewhere' ? terms.flatMap(({ kind, words }) => (kind === 'lane' ? lanesLike(view, words) : [])) : [];
  const columns = view.fleet.filter((column) => !mentioned.includes(column));
  const found = testsWhereAny(columns, holds);
  if (scope === 'anywhere') return found;
  return scope === 'nowhere' ? allBut(found) : keepOnly(found, allBut(testsWhereAny(columns, contradicts)));
}

/** @param {View} view @param {string} key @param {string} words @returns {Promise<Uint8Array>} */
async function testsWithKey(view, key, words) {
  if (key === 'need') return testsNeeding(featuresLike(words));
  if (key !== 'owner') requireLatest(view, `The ${key}`);
  const wanted = words.toLowerCase();
  const found = await searchDetails(wanted, view.columns, detailKeys[key]);
  if (key !== 'cause') return found;
  // A cause has its numbers and paths masked, and a reader may paste the line as it was printed.
  for (const column of view.columns) {
    const printed = await searchDetails(wanted, [column], { fields: ['reason'], extra: () => [] });
    for (let test = 0; test < found.length; test++) if (printed[test] && isFailure(column.cells[test])) found[test] = 1;
  }
  return found;
}

/** @param {View} view @param {Term} term @param {Term[]} terms @returns {Promise<Uint8Array>} */
async function testsOfTerm(view, term, terms) {
  if (term.kind === 'lane') return testsWhereAny(lanesLike(view, term.words), term.verb.holds);
  if (term.kind === 'scope') return testsInScope(view, term.verb, term.words, terms);
  return term.kind === 'key' ? testsWithKey(view, term.key, term.words) : testsNamed(term.words);
}

/** The toggles. @type {{name: string, tests: (view: View) => Uint8Array}[]} */
const toggles = [
  { name: 'failing', tests: ({ columns }) => testsWhereAny(columns, isFailure) },
  { name: 'differing', tests: ({ fleet }) => testsDiffering(fleet) },
  { name: 'nowhere', tests: ({ fleet }) => allBut(testsWhereAny(fleet, isExecuted)) },
  { name: 'hollow', tests: ({ columns }) => testsWhereAny(columns, (cell) => (cell & (HOLLOW | SUSPECTED)) > 0) },
  { name: 'changed', tests: testsChanged },
  { name: 'flaky', tests: testsFlaky },
];

/** @param {View} view @returns {Uint8Array} */
function testsChanged(view) {
  if (!view.columns[0]?.before) requireLatest(view, 'Without a build to compare with, what changed');
  return testsWhereAny(view.columns, (cell) => (cell & CHANGED) > 0);
}

/** @param {View} view @returns {Uint8Array} */
function testsFlaky(view) {
  requireLatest(view, 'What is flaky');
  return testsWhereAny(view.columns, (cell) => (cell & FLAKY) > 0);
}

/** Every filter starts from these, so they are kept. @type {Map<string, Uint8Array>} */
const listedByBuild = new Map();

/** @param {string} build @param {Column[]} fleet @returns {Uint8Array} a copy */
function testsListed(build, fleet) {
  const listed = listedByBuild.get(build) ?? testsWhereAny(fleet, isListed);
  listedByBuild.set(build, listed);
  return listed.slice();
}

/** @param {Filter} filter @returns {Promise<Answer>} */
async function answerFilter(filter) {
  const terms = parseQuery(filter.q);
  const view = await loadView(filter, terms);
  const { fleet, columns } = view;
  // A test that has gone is a row only among the changes.
  const kept = filter.against || filter.show.includes('changed')
    ? testsWhereAny(fleet, (cell) => isListed(cell) || (cell & CHANGED) > 0) : testsListed(filter.build, fleet);
  const total = countTests(kept);
  for (const term of terms) {
    const found = await testsOfTerm(view, term, terms);
    keepOnly(kept, term.negated ? allBut(found) : found);
  }
  if (filter.feature) keepOnly(kept, testsNeeding([named(matrixData().features, filter.feature, 'needed feature')]));
  if (filter.status) {
    const { name } = named(statuses, filter.status, 'status');
    keepOnly(kept, testsWhereAny(columns.filter(({ run }) => run || filter.lane), (cell) => statusName(cell) === name));
  }
  if (filter.against) keepOnly(kept, testsChanged(view));
  if (filter.versus) keepOnly(kept, testsWhere((test) => cellsDiffer(columns[0].cells[test], columns[1].cells[test])));
  for (const name of filter.show) keepOnly(kept, named(toggles, name, 'filter').tests(view));
  return { ...view, kept, total, show: filter.show };
}

// The matrix page: it keeps the address, the controls and the table in step.

const LANES_THAT_FIT = 10;

/** @type {Tree | null} */
let matrixTree = null;
/** Null while the filter has none. @type {Answer | null} */
let shownAnswer = null;
/** @type {Unfolding} */
let unfolding = { toggled: new Set(), more: [] };
let filtersAsked = 0;

/** Each path ends in a line break, since the root's is empty. @param {Iterable<string>} paths @returns {string} */
const joinPaths = (paths) => [...paths].map((path) => `${path}\n`).join('');
/** @param {string | null} text @returns {string[]} */
const splitPaths = (text) => (text ? text.replace(/\n$/, '').split('\n') : []);

/** @returns {void} */
function writeMatrixAddress() {
  const { show, ...rest } = readFilter();
  const values = Object.entries({ ...rest, show: show.join(','), open: joinPaths(unfolding.toggled), more: joinPaths(unfolding.more) });
  writeAddress('matrix', Object.fromEntries(values.filter(([, value]) => value)));
}

/** @param {Filter} filter @param {Answer} answer @returns {string} */
function countWords({ show, build, against, lane, versus }, { kept, total, columns, isLatest }) {
  const { builds } = matrixData();
  const matches = countTests(kept);
  const sides = [against && `${buildLabel(builds[buildNumber(against)])} and ${buildLabel(builds[buildNumber(build)])}`, versus && `${lane} and ${versus}`];
  const verb = against || versus ? `differ between ${sides.filter(Boolean).join(', and between ')}` : 'match';
  const words = matches === total && verb === 'match' ? counted(total, 'test') : `${grouped(matches)} of ${counted(total, 'test')} ${verb}`;
  if (!show.includes('hollow')) return words;
  const proven = countTests(keepOnly(testsWhereAny(columns, (cell) => (cell & HOLLOW) > 0), kept));
  return `${words}: ${grouped(proven)} hollow, ${isLatest ? `${grouped(matches - proven)} only suspected` : 'and suspicions are known only for the latest build'}`;
}

/** @param {Filter} filter @param {Answer} answer @returns {void} */
function describeAnswer(filter, answer) {
  const build = matrixData().builds[buildNumber(filter.build)];
  const earlierTag = answer.isLatest ? [] : [element('span', { class: 'tag caution' }, `Earlier build: ${buildLabel(build)}`), ' '];
  required('#matrix-count').replaceChildren(...earlierTag, countWords(filter, answer));
  const unused = (answer.feature ? 0 : UNEXERCISED) | (answer.columns.some(({ run }) => run && !run.executes) ? 0 : COMPILED);
  const passes = passLooks.flatMap(([flag, look]) => (flag & unused ? [] : [look]));
  required('#matrix-legend').replaceChildren(...legendItems([...statuses.slice(1), ...passes, statuses[0],
    ...(answer.isLatest ? [] : [noRunLook]), { name: 'changed', glyph: '\u00a0', look: 'changed' }]));
}

/** @param {unknown} error @returns {void} */
function showRefusal(error) {
  // A script that does not load gives an Event.
  if (!(error instanceof FilterError || error instanceof Event)) throw error;
  required('#matrix-count').replaceChildren(element('span', { class: 'notice' }, error instanceof FilterError ? error.message : LOAD_FAILURE, ' ',
    element('a', { href: pageLink('matrix', {}) }, 'Show every test')));
}

/** Rows past `rowsAtOnce` follow after the next frame. @param {Tree} tree @param {number} rowsAtOnce @returns {Promise<void>} */
async function applyFilter(tree, rowsAtOnce) {
  const asked = ++filtersAsked;
  const filter = readFilter();
  const answer = await answerFilter(filter).catch((error) => {
    if (asked === filtersAsked) showRefusal(error);
    return null;
  });
  if (asked !== filtersAsked) return;
  shownAnswer = answer;
  closePanel();
  required('#matrix-frame').hidden = required('#matrix-legend').hidden = !answer;
  if (!answer) return;
  fillFolders(tree, answer);
  describeAnswer(filter, answer);
  startTable(answer);
  drawRows(listRows(tree, answer, unfolding).slice(0, rowsAtOnce));
  requestAnimationFrame(() => setTimeout(() => shownAnswer === answer && drawRows(listRows(tree, answer, unfolding)), 30));
}

/** @param {Tree} tree @param {Answer} answer @param {HTMLElement} button @returns {void} */
function press(tree, answer, button) {
  const { folder, more, test } = button.dataset;
  if (test !== undefined) {
    openPanel(answer, button);
    return;
  }
  const row = /** @type {HTMLTableRowElement} */ (button.closest('tr')).sectionRowIndex;
  if (folder !== undefined && !unfolding.toggled.delete(folder)) unfolding.toggled.add(folder);
  if (more !== undefined) unfolding.more.push(more);
  drawRows(listRows(tree, answer, unfolding));
  writeMatrixAddress();
  all('#matrix tbody th > *')[row]?.focus({ preventScroll: true });
}

/** @returns {Tree} */
function prepareMatrix() {
  const tree = buildTree();
  required('#matrix-frame').classList.toggle('wide', latestColumns().length > LANES_THAT_FIT);
  fillChoices();
  listenForKeys();
  filterForm().addEventListener('submit', (event) => event.preventDefault());
  filterForm().addEventListener('input', ({ target }) => {
    // Stepping through builds keeps the folders as they are.
    if (target !== filterControl('build')) unfolding = { toggled: new Set(), more: [] };
    writeMatrixAddress();
    applyFilter(tree, SCREEN_OF_ROWS);
  });
  required('#matrix').addEventListener('click', ({ target }) => {
    const button = /** @type {Element} */ (target).closest('button');
    if (button && shownAnswer) press(tree, shownAnswer, button);
  });
  return tree;
}

/** @param {URLSearchParams} address @returns {Promise<void>} */
function showMatrix(address) {
  matrixTree ??= prepareMatrix();
  writeFilter(address);
  unfolding = { toggled: new Set(splitPaths(address.get('open'))), more: splitPaths(address.get('more')) };
  return applyFilter(matrixTree, Infinity);
}

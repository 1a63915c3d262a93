// The matrix page. Only the rows of open folders exist, so any number of tests stays quick.

const PAGE_OF_ROWS = 100;
const SCREEN_OF_ROWS = 25;
const OPEN_ALL_BELOW = 80;

/** @type {Tree | null} */
let matrixTree = null;
/** Folders that the reader opened or closed, against what the filter would do. @type {Set<string>} */
let toggled = new Set();
/** @type {Map<string, number>} */
const rowLimits = new Map();

/** @returns {HTMLFormElement} */
const filterForm = () => /** @type {HTMLFormElement} */ (required('#filters'));

/** @returns {Filter} */
function readFilter() {
  const form = new FormData(filterForm());
  const [q, status, lane, feature] = ['q', 'status', 'lane', 'feature'].map((name) => String(form.get(name) ?? ''));
  return { q, status, lane, feature, show: form.getAll('show').map(String) };
}

/** @returns {void} */
function writeMatrixAddress() {
  const { show, ...rest } = readFilter();
  const values = Object.entries({ ...rest, show: show.join(','), open: [...toggled].join('\n') }).filter(([, value]) => value);
  history.replaceState(null, '', `#${pageLink('matrix', Object.fromEntries(values)).split('#')[1]}`);
}

/** @returns {number[]} */
function shownLanes() {
  const { lane } = readFilter();
  return matrixData().lanes.flatMap(({ name }, index) => (!lane || name === lane ? [index] : []));
}

/** @param {number} depth @param {...(Node | string)} children @returns {HTMLElement} */
function rowHeader(depth, ...children) {
  return element('th', { scope: 'row', style: `--depth:${depth}` }, ...children);
}

/** @param {Folder} folder @param {number} lane @returns {HTMLElement} */
function shareCell(folder, lane) {
  const [listed, executed, failed] = folder.counts.subarray(lane * 3, lane * 3 + 3);
  if (!listed) return element('td', { class: 'none' }, 'no result');
  const total = folder.matches;
  const look = failed ? 'failing' : executed ? '' : 'idle';
  const title = `${executed} of ${total} executed, ${failed} failed, ${total - listed} with no result`;
  return element('td', { class: `share ${look}`, style: `--share:${(100 * executed) / total}%`, title },
    `${grouped(executed)}/${grouped(total)}`, failed ? element('b', {}, `✕${failed}`) : null);
}

/** @param {Folder} folder @param {boolean} open @param {number} depth @param {number[]} lanes @returns {HTMLElement} */
function folderRow(folder, open, depth, lanes) {
  const button = element('button', { 'aria-expanded': String(open), 'data-folder': folder.path, title: folder.path }, folder.label);
  return element('tr', {}, rowHeader(depth, button), ...lanes.map((lane) => shareCell(folder, lane)));
}

/** @param {number} test @param {number} depth @param {number[]} lanes @returns {HTMLElement} */
function testRow(test, depth, lanes) {
  const name = testNames()[test];
  const label = leafStart(name) ? name.slice(leafStart(name)) : name.split(' :: ')[0];
  const cells = lanes.map((index) => {
    const lane = matrixData().lanes[index];
    const code = lane.codes.charCodeAt(test);
    const look = lookOf(code, lane);
    const changed = flagsOf(code) & CHANGED ? ' changed' : '';
    return element('td', {}, element('button', {
      class: `cell ${look.look}${changed}`, tabindex: '-1', 'aria-label': `${look.name}${changed && ', changed,'} on ${lane.name}`,
      'data-test': String(test), 'data-lane': String(index),
    }, look.glyph));
  });
  return element('tr', {}, rowHeader(depth, element('a', { href: pageLink('test', { name }), title: name }, label)), ...cells);
}

/** @param {Folder} folder @param {number} depth @param {number[]} lanes @param {boolean} openAll
 * @param {(() => HTMLElement)[]} rows @returns {void} */
function addContents(folder, depth, lanes, openAll, rows) {
  const folders = folder.folders.filter(({ matches }) => matches);
  const limit = rowLimits.get(folder.path) ?? PAGE_OF_ROWS;
  for (const child of folders.slice(0, limit)) {
    const open = (openAll || child.matches === folder.matches) !== toggled.has(child.path);
    rows.push(() => folderRow(child, open, depth, lanes));
    if (open) addContents(child, depth + 1, lanes, openAll, rows);
  }
  for (const test of folder.tests.slice(0, limit)) rows.push(() => testRow(test, depth, lanes));
  const left = Math.max(folders.length - limit, 0) + Math.max(folder.tests.length - limit, 0);
  if (!left) return;
  const more = element('button', { 'data-more': folder.path }, `Show more (${grouped(left)} left)`);
  rows.push(() => element('tr', {}, rowHeader(depth + 1, more), element('td', { colspan: String(lanes.length) })));
}

/** Rows past `atOnce` follow after the next frame. @param {(() => HTMLElement)[]} rows @param {number} atOnce @returns {void} */
function showRows(rows, atOnce) {
  const first = rows.slice(0, atOnce).map((row) => row());
  required('#matrix tbody').replaceChildren(...first);
  if (rows.length <= atOnce) return;
  requestAnimationFrame(() => setTimeout(() => {
    if (first[0].isConnected) required('#matrix tbody').append(...rows.slice(atOnce).map((row) => row()));
  }, 30));
}

/** @param {Tree} tree @param {number} rowsAtOnce @returns {void} */
function drawMatrix({ root, homes }, rowsAtOnce = Infinity) {
  const lanes = shownLanes();
  required('#matrix thead').replaceChildren(element('tr', {}, element('th', { scope: 'col' }, 'Executed / tests'), ...lanes.map((index) => {
    const { name, note, day } = matrixData().lanes[index];
    const tone = note === 'missing' || note === 'broken' ? 'bad' : 'neutral';
    return element('th', { scope: 'col' }, name, note && element('span', { class: `tag ${tone}` }, note), day && element('span', { class: 'quiet' }, day));
  })));
  /** @type {(() => HTMLElement)[]} */
  const rows = [];
  addContents(root, 0, lanes, root.matches <= OPEN_ALL_BELOW && root.matches < homes.length, rows);
  showRows(rows, rowsAtOnce);
  required('#matrix-count').textContent = root.matches === homes.length
    ? counted(homes.length, 'test') : `${grouped(root.matches)} of ${counted(homes.length, 'test')} match`;
}

/** @param {number} test @param {number} index @returns {Promise<void>} */
async function showCell(test, index) {
  const lane = matrixData().lanes[index];
  const name = testNames()[test];
  const look = lookOf(lane.codes.charCodeAt(test), lane);
  const lines = await loadDetail(test).then(({ cells }) => describeCell(lane, test, cells[index]), () => [LOAD_FAILURE]);
  const panel = required('#cell-panel');
  const close = element('button', { 'aria-label': 'Close' }, '✕');
  close.addEventListener('click', () => (panel.hidden = true));
  panel.replaceChildren(close, element('a', { href: pageLink('test', { name }) }, name),
    element('p', {}, glyph(look), element('b', {}, ` ${look.name}`), ` on ${lane.name}`), ...lines);
  panel.hidden = false;
}

/** @param {Tree} tree @param {HTMLElement} button @returns {void} */
function press(tree, button) {
  const { folder, more, test, lane } = button.dataset;
  if (test !== undefined) {
    showCell(Number(test), Number(lane));
    return;
  }
  const row = /** @type {HTMLTableRowElement} */ (button.closest('tr')).sectionRowIndex;
  if (folder !== undefined && !toggled.delete(folder)) toggled.add(folder);
  if (more !== undefined) rowLimits.set(more, (rowLimits.get(more) ?? PAGE_OF_ROWS) * 3);
  drawMatrix(tree);
  writeMatrixAddress();
  all('#matrix tbody th > *')[row]?.focus({ preventScroll: true });
}

/** @param {KeyboardEvent} event @returns {void} */
function moveFocus(event) {
  /** @type {Record<string, number[]>} */
  const steps = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  const cell = /** @type {HTMLTableCellElement | null} */ (/** @type {Element} */ (event.target).closest('tbody th, tbody td'));
  if (event.key === 'Escape') required('#cell-panel').hidden = true;
  if (!cell || !(event.key in steps)) return;
  event.preventDefault();
  const [down, right] = steps[event.key];
  const row = all('#matrix tbody tr')[/** @type {HTMLTableRowElement} */ (cell.parentElement).sectionRowIndex + down];
  const targets = row ? all('a, button', row) : [];
  (targets[cell.cellIndex + right] ?? (down ? targets[0] : null))?.focus();
}

/** @returns {Tree} */
function prepareMatrix() {
  const tree = buildTree();
  const { lanes, features } = matrixData();
  for (const [name, choices] of Object.entries({ status: statuses, lane: lanes, feature: features })) {
    required(`#filters [name=${name}]`).append(...choices.map((choice) => element('option', { value: choice.name }, choice.name)));
  }
  const looks = [...statuses.slice(1), hollowLook, ...(lanes.some(({ note }) => note === 'build-only') ? [compiledLook] : []), statuses[0]];
  required('#matrix-legend').append(...[...looks, { name: 'changed', glyph: '\u00a0', look: 'changed' }].map((look) => element('li', {}, glyph(look), look.name)));
  filterForm().addEventListener('submit', (event) => event.preventDefault());
  filterForm().addEventListener('input', () => {
    toggled.clear();
    rowLimits.clear();
    writeMatrixAddress();
    applyFilter(tree, readFilter());
    drawMatrix(tree, SCREEN_OF_ROWS);
  });
  required('#matrix').addEventListener('click', ({ target }) => {
    const button = /** @type {Element} */ (target).closest('button');
    if (button) press(tree, button);
  });
  required('#matrix').addEventListener('keydown', moveFocus);
  return tree;
}

/** @param {URLSearchParams} address @returns {void} */
function showMatrix(address) {
  matrixTree ??= prepareMatrix();
  for (const control of /** @type {HTMLInputElement[]} */ (all('[name]', filterForm()))) {
    if (control.name === 'show') control.checked = (address.get('show') ?? '').split(',').includes(control.value);
    else control.value = address.get(control.name) ?? '';
  }
  toggled = new Set(address.get('open')?.split('\n'));
  required('#cell-panel').hidden = true;
  applyFilter(matrixTree, readFilter());
  drawMatrix(matrixTree);
}

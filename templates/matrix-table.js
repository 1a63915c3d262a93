// The matrix's table. Only the rows of open folders exist, so any number of tests stays quick.

const PAGE_OF_ROWS = 100;
const MORE_ROWS = 200;
const SCREEN_OF_ROWS = 25;
const OPEN_ALL_BELOW = 80;

/**
 * @typedef {{toggled: Set<string>, more: string[]}} Unfolding
 * The folders that the reader opened or closed, against what the filter would do; and a folder for each "Show more".
 * @typedef {{key: string, make: () => HTMLElement}} Row
 * Rows with one key look the same, for as long as the filter stays.
 */

/** @param {number} depth @param {number} failing on how many lanes @param {HTMLElement} label @returns {HTMLElement} */
function rowHeader(depth, failing, label) {
  // The failing lane may be scrolled out of sight.
  const marks = failing ? { class: 'failing', title: `Fails on ${counted(failing, 'lane')}` } : null;
  return element('th', { scope: 'row', style: `--depth:${depth}`, ...marks }, label);
}

/** A long name breaks between its words where it can. @param {string} name @returns {(Node | string)[]} */
function breakable(name) {
  return name.split(/(?<=[_/])/).flatMap((part, index) => (index ? [element('wbr'), part] : [part]));
}

/** @param {Folder} folder @param {number} column @param {Answer} answer @returns {HTMLElement} */
function shareCell(folder, column, { feature, show }) {
  const { listed, executed, failed, hollow, suspected } = countsOf(folder, column);
  if (!listed) return element('td', { class: 'none', tabindex: '-1', title: 'no result' }, '?');
  const total = folder.matches;
  const title = `${executed} of ${total} ${feature ? `exercised ${feature.short}` : 'executed'}, ${failed} failed, `
    + `${hollow} hollow, ${suspected} suspected hollow, ${total - listed} with no result`;
  const cell = element('td', { class: 'share', style: `--share:${(100 * executed) / total}%`, tabindex: '-1', title },
    grouped(executed), element('span', {}, `/${grouped(total)}`), failed ? element('b', {}, `✕${grouped(failed)}`) : null);
  if (show.includes('hollow') && hollow + suspected) {
    cell.classList.add('doubtful');
    if (hollow) cell.append(element('b', { class: 'doubt' }, `○${grouped(hollow)}`));
    if (suspected) cell.append(element('b', { class: 'doubt' }, `◌${grouped(suspected)}`));
  }
  cell.classList.toggle('failing', failed > 0);
  cell.classList.toggle('idle', !executed);
  return cell;
}

/** @param {Folder} folder @param {boolean} open @param {number} depth @param {Answer} answer @returns {HTMLElement} */
function folderRow(folder, open, depth, answer) {
  const button = element('button', { 'aria-expanded': String(open), 'data-folder': folder.path, 'data-total': grouped(folder.matches) }, ...breakable(folder.label));
  const failing = answer.columns.filter((_, column) => countsOf(folder, column).failed).length;
  return element('tr', {}, rowHeader(depth, failing, button), ...answer.columns.map((_, column) => shareCell(folder, column, answer)));
}

/** @param {number} test @param {Column} column @param {number} index @returns {HTMLElement} */
function resultCell(test, { name, cells, before }, index) {
  const look = lookOf(cells[test]);
  const changed = cells[test] & CHANGED;
  const was = changed && before ? lookOf(before[test]) : null;
  const change = was ? `, was ${was.name},` : ', changed,';
  return element('td', {}, element('button', {
    class: `cell ${look.look}${changed ? ' changed' : ''}`, tabindex: '-1', 'aria-label': `${look.name}${changed ? change : ''} on ${name}`,
    'data-test': String(test), 'data-column': String(index),
  }, was ? `${was.glyph}→${look.glyph}` : look.glyph));
}

/** @param {Folder} folder @param {number} test @param {number} depth @param {Answer} answer @returns {HTMLElement} */
function testRow({ path }, test, depth, { columns }) {
  const leaf = leafNames()[test];
  const name = path + leaf;
  // CTest says a test's name twice.
  const label = path ? leaf : leaf.split(' :: ')[0];
  const link = element('a', { href: pageLink('test', { name }), title: name }, ...breakable(label));
  return element('tr', {}, rowHeader(depth, columns.filter(({ cells }) => isFailure(cells[test])).length, link),
    ...columns.map((column, index) => resultCell(test, column, index)));
}

/** @param {Folder} folder @param {number} left @param {number} depth @param {Answer} answer @returns {HTMLElement} */
function moreRow({ path }, left, depth, { columns }) {
  const button = element('button', { 'data-more': path }, `Show more (${grouped(left)} left)`);
  return element('tr', {}, rowHeader(depth + 1, 0, button), element('td', { colspan: String(columns.length) }));
}

/** @param {Tree} tree @param {Answer} answer @param {Unfolding} unfolding @returns {Row[]} */
function listRows({ root }, answer, { toggled, more }) {
  const openAll = root.matches <= OPEN_ALL_BELOW && root.matches < answer.total;
  /** @type {Row[]} */
  const rows = [];
  /** @param {Folder} folder @param {number} depth @returns {void} */
  const addContents = (folder, depth) => {
    const folders = folder.folders.filter(({ matches }) => matches);
    const limit = PAGE_OF_ROWS + MORE_ROWS * more.filter((path) => path === folder.path).length;
    for (const child of folders.slice(0, limit)) {
      const open = (openAll || child.matches === folder.matches) !== toggled.has(child.path);
      rows.push({ key: `${open} ${child.path}`, make: () => folderRow(child, open, depth, answer) });
      if (open) addContents(child, depth + 1);
    }
    for (const test of folder.tests.slice(0, limit)) rows.push({ key: String(test), make: () => testRow(folder, test, depth, answer) });
    const left = Math.max(folders.length - limit, 0) + Math.max(folder.tests.length - limit, 0);
    if (left) rows.push({ key: `${left} ${folder.path}`, make: () => moreRow(folder, left, depth, answer) });
  };
  addContents(root, 0);
  return rows;
}

/** The rows in the table, by key. @type {Map<string, HTMLElement>} */
const drawnRows = new Map();

/** Makes only the rows that are not there yet. @param {Row[]} rows @returns {void} */
function drawRows(rows) {
  const wanted = new Set(rows.map(({ key }) => key));
  for (const [key, row] of drawnRows) if (!wanted.has(key) && drawnRows.delete(key)) row.remove();
  const body = required('#matrix tbody');
  let next = body.firstChild;
  for (const { key, make } of rows) {
    const drawn = drawnRows.get(key);
    if (drawn) next = drawn.nextSibling;
    else drawnRows.set(key, body.insertBefore(make(), next));
  }
}

/** @param {Column} column @returns {HTMLElement} */
function columnHeader({ name, note, day }) {
  const tone = note === 'missing' || note === 'broken' ? 'bad' : 'neutral';
  return element('th', { scope: 'col' }, element('div', {}, name,
    note && element('span', { class: `tag ${tone}` }, note), day && element('span', { class: 'quiet' }, day)));
}

/** Leaves the table with a head and no rows. @param {Answer} answer @returns {void} */
function startTable({ columns, feature }) {
  required('#matrix thead').replaceChildren(element('tr', {},
    element('th', { scope: 'col' }, `${feature ? `Exercised ${feature.short}` : 'Executed'} / tests`), ...columns.map(columnHeader)));
  required('#matrix tbody').replaceChildren();
  drawnRows.clear();
}

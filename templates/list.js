// The whole of a list that another page counts or cuts short; see report/site/lists.c.

const LIST_PAGE = 500;

/** @typedef {{title: string, noun: string, columns: string[], rows: string[][]}} List */

/** @param {string} id @returns {Promise<List | null>} */
async function loadList(id) {
  const { lists } = matrixData();
  if (!Object.hasOwn(lists, id)) return null;
  const script = /** @type {Record<string, string>} */ (await loadPacked('lists', lists[id]));
  const [title, noun, header, ...cells] = script[id].split('\n').slice(0, -1);
  const columns = header.split(',');
  const rows = Array.from({ length: cells.length / columns.length }, (_, row) => cells.slice(row * columns.length, (row + 1) * columns.length));
  return { title, noun, columns, rows };
}

/** @param {List} list @param {string[][]} rows @returns {string} */
function listSize({ noun, columns }, rows) {
  const tests = columns[0] === 'Test' ? new Set(rows.map(([test]) => test)).size : rows.length;
  return counted(rows.length, noun) + (tests === rows.length ? '' : ` of ${counted(tests, 'test')}`);
}

/** @param {List} list @param {string[][]} rows @returns {HTMLElement} */
function listTable({ columns }, rows) {
  const paged = new Set([...testNames(), ...matrixData().former.map(([name]) => name)]);
  /** @param {string} text @param {number} column @returns {HTMLElement} */
  const cell = (text, column) => element('td', { 'data-column': columns[column] },
    columns[column] === 'Test' && paged.has(text) ? element('a', { href: pageLink('test', { name: text }) }, text) : text);
  const card = tableCard(columns, rows.map((row) => element('tr', {}, ...row.map(cell))));
  card.firstElementChild?.classList.add('named');
  return card;
}

/** @param {List} list @param {{id: string, q: string}} view @param {number} from @returns {HTMLElement[]} */
function listPage(list, view, from) {
  const words = view.q.toLowerCase();
  const rows = list.rows.filter((row) => row.some((text) => text.toLowerCase().includes(words)));
  const start = from > 0 && from < rows.length ? from : 0;
  const end = Math.min(start + LIST_PAGE, rows.length);
  /** @param {string} label @param {number} to @returns {HTMLElement} */
  const step = (label, to) => element('a', { href: pageLink('list', { ...view, from: String(to) }) }, label);
  const steps = () => element('p', { class: 'steps' }, start ? step('← Previous', start - LIST_PAGE) : null,
    end < rows.length ? step('Next →', end) : null);
  const size = listSize(list, rows) + (words ? `, out of ${grouped(list.rows.length)}` : '');
  const part = end - start < rows.length ? `; here are ${grouped(start + 1)} to ${grouped(end)}` : '';
  return [element('p', { class: 'quiet', id: 'list-count', role: 'status' }, size + part), steps(), listTable(list, rows.slice(start, end)), steps()];
}

/** @param {URLSearchParams} address @returns {Promise<void>} */
async function showList(address) {
  const view = { id: address.get('id') ?? '', q: address.get('q') ?? '' };
  const list = await loadList(view.id).catch(() => null);
  if (readAddress().get('id') !== address.get('id')) return;
  scrollTo(0, 0);
  if (!list) {
    required('#list').replaceChildren(element('h1', {}, 'List'), element('p', { class: 'notice' },
      'This report does not have that list. It may be of an earlier build, or have changed: reload the page that led here.'));
    return;
  }
  setTitle(list.title);
  const body = element('div', {}, ...listPage(list, view, Math.trunc(Number(address.get('from')))));
  const search = /** @type {HTMLInputElement} */ (element('input', { type: 'search', value: view.q, placeholder: 'Search this list', 'aria-label': 'Search this list' }));
  search.addEventListener('input', () => {
    view.q = search.value;
    writeAddress('list', view);
    body.replaceChildren(...listPage(list, view, 0));
  });
  required('#list').replaceChildren(element('h1', {}, list.title), element('p', { class: 'filter-row' }, search), body);
}

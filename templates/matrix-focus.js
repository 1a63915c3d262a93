// Moving about the matrix by keyboard, and the panel that explains a cell.

/** The column that the arrows keep to, across rows that lack it. */
let keptColumn = 0;
/** @type {HTMLElement | null} */
let panelOpener = null;

/** The names and the lanes stay in place, and would cover it. @param {HTMLElement} target @returns {void} */
function focusInSight(target) {
  const { width, height } = required('#matrix thead th').getBoundingClientRect();
  const isName = target.closest('th') !== null;
  required('#matrix-frame').style.scrollPadding = `${height}px 0 0 ${isName ? 0 : width}px`;
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

/** @param {HTMLTableRowElement} row @returns {HTMLElement[]} */
const focusTargets = (row) => all('a, button, td[tabindex]', row);

/** @param {KeyboardEvent} event @returns {void} */
function moveFocus(event) {
  /** @type {Record<string, number[]>} */
  const steps = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], Home: [0, -Infinity], End: [0, Infinity] };
  const cell = /** @type {HTMLTableCellElement | null} */ (/** @type {Element} */ (event.target).closest('tbody th, tbody td'));
  if (!cell || !(event.key in steps) || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [down, right] = steps[event.key];
  const from = /** @type {HTMLTableRowElement} */ (cell.parentElement);
  const row = /** @type {HTMLTableSectionElement} */ (from.parentElement).rows[from.sectionRowIndex + down];
  if (!row) return;
  const targets = focusTargets(row);
  if (right || focusTargets(from).length > 1) keptColumn = Math.max(cell.cellIndex + right, 0);
  focusInSight(targets[Math.min(keptColumn, targets.length - 1)]);
}

/** @returns {void} */
function closePanel() {
  const panel = required('#cell-panel');
  if (panel.contains(document.activeElement) && panelOpener?.isConnected) focusInSight(panelOpener);
  panel.hidden = true;
}

/** @param {Answer} answer @param {Column} column @param {number} test @returns {Promise<(Node | string)[]>} */
async function panelLines({ isLatest }, column, test) {
  if (isLatest) return loadDetail(test).then((detail) => describeCell(column, test, detail), () => [LOAD_FAILURE]);
  return [isListed(column.cells[test]) ? 'The site has reasons and output only for the latest build.' : absenceWords(column)];
}

/** @param {Answer} answer @param {HTMLElement} button a cell's @returns {Promise<void>} */
async function openPanel(answer, button) {
  const test = Number(button.dataset.test);
  const column = answer.columns[Number(button.dataset.column)];
  const name = testNames()[test];
  const look = lookOf(column.cells[test]);
  const was = column.before && column.cells[test] & CHANGED ? `; it was ${lookOf(column.before[test]).name}` : '';
  panelOpener = button;
  const lines = await panelLines(answer, column, test);
  if (panelOpener !== button) return;
  const panel = required('#cell-panel');
  const close = element('button', { 'aria-label': 'Close' }, '✕');
  close.addEventListener('click', closePanel);
  panel.replaceChildren(close, element('a', { href: pageLink('test', { name }) }, name),
    element('p', {}, glyph(look), element('b', {}, ` ${look.name}`), ` on ${column.name}${was}`), ...lines);
  panel.hidden = false;
  panel.focus({ preventScroll: true });
}

/** An arrow leaves the panel as it would leave its cell, and Tab past either end returns there.
 * @param {KeyboardEvent} event @returns {void} */
function leavePanel(event) {
  const panel = required('#cell-panel');
  const stops = all('a, button', panel);
  const ends = event.shiftKey ? [panel, stops[0]] : [stops.at(-1)];
  const isArrow = event.key.startsWith('Arrow') && !event.altKey && panel.scrollHeight <= panel.clientHeight;
  if (!isArrow && !(event.key === 'Tab' && ends.some((end) => end === event.target))) return;
  event.preventDefault();
  closePanel();
  if (isArrow) panelOpener?.dispatchEvent(new KeyboardEvent('keydown', { key: event.key, bubbles: true }));
}

/** @returns {void} */
function listenForKeys() {
  required('#matrix').addEventListener('keydown', moveFocus);
  required('#cell-panel').addEventListener('keydown', leavePanel);
  addEventListener('keydown', ({ key }) => key === 'Escape' && closePanel());
}

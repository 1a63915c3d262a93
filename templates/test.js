// One test's page.

/** @param {(Node | string)[]} headers @param {HTMLElement[]} rows @returns {HTMLElement} */
function tableCard(headers, rows) {
  return element('div', { class: 'card scroll', tabindex: '0' }, element('table', {},
    element('thead', {}, element('tr', {}, ...headers.map((header) => element('th', {}, header)))), element('tbody', {}, ...rows)));
}

/** @param {number | null} ms @returns {string} */
function duration(ms) {
  if (ms === null) return '';
  return ms < 1000 ? `${ms} ms` : ms < 120e3 ? `${(ms / 1000).toFixed(1)} s` : `${(ms / 60e3).toFixed(1)} min`;
}

/** @param {number} test @param {CellDetail[]} cells @returns {HTMLElement[]} */
function resultsSection(test, cells) {
  const rows = matrixData().lanes.map((lane, index) => {
    const code = lane.codes.charCodeAt(test);
    const look = lookOf(code, lane);
    return element('tr', {}, element('th', {}, lane.name, lane.day && element('div', { class: 'quiet' }, lane.day)),
      element('td', {}, glyph(look), look.name), element('td', {}, hasRun(statusOf(code)) ? duration(cells[index].ms) : ''),
      element('td', { class: 'name' }, ...describeCell(lane, test, cells[index])));
  });
  const table = tableCard(['Lane', 'Status', 'Time', 'Why'], rows);
  table.classList.add('results');
  return [element('h2', {}, 'Results'), table];
}

/** @param {CellDetail[]} cells @returns {HTMLElement[]} */
function historySection(cells) {
  const { lanes, builds } = matrixData();
  if (builds.length < 2) return [];
  /** @type {Set<Look>} */
  const seen = new Set();
  const rows = lanes.map((lane, index) => {
    const nights = [...(cells[index].history ?? '')].map((code, build) => {
      const look = lookOf(code.charCodeAt(0), lane);
      const label = `${builds[build]}: ${look.name}`;
      seen.add(look);
      return element('span', { class: `cell ${look.look}`, role: 'img', 'aria-label': label, title: label }, look.glyph);
    });
    return element('tr', {}, element('th', {}, lane.name), element('td', { class: 'nights-column' }, element('div', { class: 'nights' }, ...nights)));
  });
  const span = element('div', { class: 'nights-span' }, element('span', {}, builds[0]), element('span', {}, builds[builds.length - 1]));
  const table = tableCard(['Lane', span], rows);
  table.style.setProperty('--nights', String(builds.length));
  return [element('h2', {}, `The last ${builds.length} builds`), table,
    element('ul', { class: 'legend' }, ...[...seen].map((look) => element('li', {}, glyph(look), look.name)))];
}

/** @param {Extra | 0} extra @returns {HTMLElement[]} */
function sourceSection(extra) {
  if (!extra) return [];
  const directives = extra.directives.map(({ directive, expression, file, line, url, reason, tracker, age_days: age }) =>
    element('tr', {}, element('td', { class: 'name' }, element('code', {}, `${directive}: ${expression}`)),
      element('td', { class: 'name' }, webLink(`${file}:${line}`, url)), element('td', {}, age === null ? 'unknown' : counted(age, 'day')),
      element('td', { class: 'name' }, reason && element('div', {}, reason), tracker && webLink(tracker, tracker))));
  const guards = (extra.guards ?? []).map(({ feature, file, line }) =>
    element('tr', {}, element('td', { class: 'name' }, `A run-time guard for ${feature}`), element('td', { class: 'name', colspan: '3' }, `${file}:${line}`)));
  const rows = [...directives, ...guards];
  return rows.length ? [element('h2', {}, 'Directives and guards'), tableCard(['Condition', 'Where', 'Age', 'Reason'], rows)] : [];
}

/** @param {CellDetail[]} cells @returns {HTMLElement[]} */
function outputSection(cells) {
  const blocks = matrixData().lanes.flatMap(({ name }, index) => (cells[index].output
    ? [element('details', { class: 'row' }, element('summary', {}, element('b', {}, name)), element('pre', { tabindex: '0' }, cells[index].output))] : []));
  blocks[0]?.setAttribute('open', '');
  return blocks.length ? [element('h2', {}, 'Output'), element('div', { class: 'stack' }, ...blocks)] : [];
}

/** @param {URLSearchParams} address @returns {Promise<void>} */
async function showTest(address) {
  const name = joinedName(address.get('name') ?? '');
  const test = testNames().indexOf(name);
  const heading = element('h1', {}, name || 'Test');
  const search = element('a', { href: pageLink('matrix', { q: name.slice(test < 0 ? leafStart(name) : 0) }) }, 'Find it in the matrix');
  const detail = test < 0 ? null : await loadDetail(test).catch(() => null);
  if (readAddress().get('name') !== address.get('name')) return;
  document.title = `${name} · ${required('.identity strong').textContent}`;
  if (!detail) {
    required('#test').replaceChildren(heading, element('p', { class: 'lead' }, test < 0 ? 'No run of this build lists that test. ' : `${LOAD_FAILURE} `, search));
    return;
  }
  const { cells, extra } = detail;
  const lead = element('p', { class: 'lead' }, search);
  if (extra && extra.url) lead.append(' · ', webLink('Source', extra.url));
  if (extra && extra.former.length) lead.append(` · Formerly ${extra.former.join('; ')}`);
  required('#test').replaceChildren(heading, lead, ...resultsSection(test, cells), ...historySection(cells), ...sourceSection(extra), ...outputSection(cells));
  // On a narrow screen the latest nights matter most.
  const nights = document.querySelector('.nights')?.closest('.scroll');
  nights?.scrollTo({ left: nights.scrollWidth });
}

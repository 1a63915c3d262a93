// One test's page.

/** @param {number | null} ms @returns {string} */
function duration(ms) {
  if (ms === null) return '';
  if (ms < 1000) return `${ms} ms`;
  return ms < 120e3 ? `${(ms / 1000).toFixed(1)} s` : `${(ms / 60e3).toFixed(1)} min`;
}

/** @param {number} test @param {Detail} detail @returns {HTMLElement[]} */
function resultsSection(test, detail) {
  const rows = latestColumns().map((column) => {
    const look = lookOf(column.cells[test]);
    return element('tr', {}, element('th', {}, column.name, column.day && element('div', { class: 'quiet' }, column.day)),
      element('td', {}, glyph(look), look.name), element('td', {}, hasRun(column.cells[test]) ? duration(detail.cells[column.lane].ms) : ''),
      element('td', { class: 'name' }, ...describeCell(column, test, detail)));
  });
  const table = tableCard(['Lane', 'Status', 'Time', 'Why'], rows);
  table.classList.add('results');
  return [element('h2', {}, 'Results'), table];
}

/** @param {number} test @param {Detail} detail @returns {HTMLElement[]} */
function historySection(test, { cells }) {
  const { lanes, builds } = matrixData();
  if (builds.length < 2) return [];
  const q = quoted(testNames()[test]);
  /** @type {Set<Look>} */
  const seen = new Set();
  const rows = lanes.map(({ name }, lane) => {
    const nights = builds.map((build, index) => {
      const look = lookOf(cellOf(String(cells[lane].history).charCodeAt(index), build.runs[lane]));
      const label = `${buildLabel(build)}: ${look.name}`;
      seen.add(look);
      const href = pageLink('matrix', { q, build: build.name });
      return element('a', { class: `cell ${look.look}`, href, tabindex: '-1', 'aria-label': label, title: label }, look.glyph);
    });
    return element('tr', {}, element('th', {}, name), element('td', { class: 'nights-column' }, element('div', { class: 'nights' }, ...nights)));
  });
  const ends = [builds[0], builds[builds.length - 1]].map((build) => element('span', {}, buildLabel(build)));
  const table = tableCard(['Lane', element('div', { class: 'nights-span' }, ...ends)], rows);
  table.style.setProperty('--nights', String(builds.length));
  return [element('h2', {}, `The last ${builds.length} builds`), table, element('ul', { class: 'legend' }, ...legendItems(seen))];
}

/** @param {Extra} extra @returns {HTMLElement[]} */
function sourceSection(extra) {
  const directives = extra.directives.map((entry) => {
    const { directive, expression, reason, tracker, age_days: age } = entry;
    return element('tr', {}, element('td', { class: 'name' }, element('code', {}, `${directive}: ${expression}`)),
      element('td', { class: 'name' }, directivePlace(entry)), element('td', {}, age === null ? 'unknown' : counted(age, 'day')),
      element('td', { class: 'name' }, reason && element('div', {}, reason), tracker && webLink(tracker, tracker)));
  });
  const guards = extra.guards.map(({ feature, file, line }) =>
    element('tr', {}, element('td', { class: 'name' }, `A run-time guard for ${feature}`), element('td', { class: 'name', colspan: '3' }, `${file}:${line}`)));
  const rows = [...directives, ...guards];
  return rows.length ? [element('h2', {}, 'Directives and guards'), tableCard(['Condition', 'Where', 'Age', 'Reason'], rows)] : [];
}

/** The worst result comes first, and is the one that is open. @param {number} test @param {Detail} detail @returns {HTMLElement[]} */
function outputSection(test, detail) {
  const columns = latestColumns().filter(({ lane }) => detail.cells[lane].output)
    .sort((a, b) => (a.cells[test] & STATUS_BITS) - (b.cells[test] & STATUS_BITS));
  const blocks = columns.map(({ lane, name, cells }) => {
    const look = lookOf(cells[test]);
    return element('details', { class: 'row' }, element('summary', {}, glyph(look), element('b', {}, name), element('span', { class: 'quiet' }, look.name)),
      element('pre', { tabindex: '0' }, detail.cells[lane].output));
  });
  blocks[0]?.setAttribute('open', '');
  return blocks.length ? [element('h2', {}, 'Output'), element('div', { class: 'stack' }, ...blocks)] : [];
}

/** The build in which the matrix last has the test; empty for the latest.
 * @param {number} test @param {Detail} detail @returns {string} */
function lastListedIn(test, { cells }) {
  if (latestColumns().some((column) => isListed(column.cells[test]))) return '';
  const listing = matrixData().builds.filter((_, index) => cells.some(({ history }) => String(history).charCodeAt(index) > FIRST_CODE));
  return listing.at(-1)?.name ?? '';
}

/** @param {number} test @param {Detail} detail @returns {HTMLElement[]} */
function testSections(test, detail) {
  const { url, owners } = detail.extra;
  const build = lastListedIn(test, detail);
  const former = matrixData().former.flatMap(([name, row]) => (row === test ? [name] : []));
  const href = pageLink('matrix', { q: quoted(testNames()[test]), ...(build ? { build } : {}) });
  const lead = element('p', { class: 'lead' }, build && `No run of this build lists it; the last to do so was ${build}. `,
    element('a', { href }, 'Find it in the matrix'));
  if (url) lead.append(' · ', webLink('Source', url));
  if (owners.length) lead.append(` · Owned by ${owners.join(', ')}`);
  if (former.length) lead.append(` · Formerly ${former.join('; ')}`);
  return [lead, ...resultsSection(test, detail), ...historySection(test, detail), ...sourceSection(detail.extra), ...outputSection(test, detail)];
}

/** @param {URLSearchParams} address @returns {Promise<void>} */
async function showTest(address) {
  const asked = address.get('name') ?? '';
  const test = findTest(asked);
  const name = testNames()[test] ?? asked;
  const detail = test < 0 ? null : await loadDetail(test).catch(() => null);
  if (readAddress().get('name') !== address.get('name')) return;
  setTitle(name);
  const search = element('a', { href: pageLink('matrix', { q: quoted(leafNames()[test] ?? name.split(/\/| :: /).at(-1)) }) }, 'Find it in the matrix');
  const excuse = element('p', { class: 'lead' }, test < 0 ? 'No run of this build lists that test. ' : `${LOAD_FAILURE} `, search);
  required('#test').replaceChildren(element('h1', {}, name || 'Test'), ...(detail ? testSections(test, detail) : [excuse]));
  // On a narrow screen the latest nights matter most.
  const nights = document.querySelector('.nights')?.closest('.scroll');
  nights?.scrollTo({ left: nights.scrollWidth });
}

// What every page shares: elements, links, and the state kept in the address.

const singleFile = 'singleFile' in document.body.dataset;

/**
 * Children that are strings become text, never markup.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string | null)} children
 * @returns {HTMLElement}
 */
function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children) if (child !== null) node.append(child);
  return node;
}

/** @param {(Node | string)[]} headers @param {HTMLElement[]} rows @returns {HTMLElement} */
function tableCard(headers, rows) {
  return element('div', { class: 'card scroll', tabindex: '0' }, element('table', {},
    element('thead', {}, element('tr', {}, ...headers.map((header) => element('th', {}, header)))), element('tbody', {}, ...rows)));
}

/** 1234 as "1,234"; toLocaleString is too slow for a table's cells. @param {number} count @returns {string} */
function grouped(count) {
  return count < 1000 ? String(count) : `${grouped(Math.floor(count / 1000))},${String(count % 1000).padStart(3, '0')}`;
}

/** @param {string} selector @returns {HTMLElement} */
function required(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement[]} */
function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/** @returns {URLSearchParams} */
function readAddress() {
  return new URLSearchParams(location.hash.slice(1));
}

/** @param {string} page @param {Record<string, string>} values @returns {string} */
function pageLink(page, values) {
  const query = new URLSearchParams(singleFile ? { page, ...values } : values);
  return `${singleFile ? '' : `${page}.html`}#${query}`;
}

/** Adds no entry to the history. @param {string} page @param {Record<string, string>} values @returns {void} */
function writeAddress(page, values) {
  history.replaceState(history.state, '', `#${pageLink(page, values).split('#')[1]}`);
}

/** @param {string} subject @returns {void} */
function setTitle(subject) {
  document.title = `${subject} · ${required('.identity strong').textContent}`;
}

/** @param {string} text @param {string | null} url @returns {Node | string} */
function webLink(text, url) {
  return url && /^https?:\/\//i.test(url) ? element('a', { href: url }, text) : text;
}

/** @param {number} count @param {string} noun @returns {string} */
function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** @returns {void} */
function showAge() {
  const built = Date.parse(required('time').getAttribute('datetime') ?? '');
  const days = Math.floor(Date.now() / 864e5) - Math.floor(built / 864e5);
  const age = required('#age');
  age.className = days > 1 ? 'tag caution' : 'tag';
  if (days < 0) age.textContent = 'dated in the future';
  else age.textContent = days === 0 ? 'today' : `${counted(days, 'day')} old`;
}

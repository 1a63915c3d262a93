// Shows what the address asks for.

/** @param {HTMLElement} page @param {string | null} lane @returns {void} */
function showLane(page, lane) {
  document.querySelector('#unknown-lane')?.remove();
  const sections = all('.lane-section', page);
  if (!lane || !sections.length) return;
  const section = sections.find(({ dataset }) => dataset.lane === lane);
  if (section) section.scrollIntoView();
  else page.prepend(element('p', { class: 'notice', id: 'unknown-lane' }, `This report has no lane “${lane}”.`));
}

/** @returns {Promise<void>} */
async function route() {
  const place = savedPlace();
  const address = readAddress();
  const pages = all('.page');
  const page = pages.find(({ dataset }) => dataset.page === address.get('page')) ?? pages[0];
  for (const other of pages) other.hidden = other !== page;
  for (const link of singleFile ? all('nav a') : []) {
    if (link.dataset.page === page.dataset.page) link.setAttribute('aria-current', 'page');
    else link.removeAttribute('aria-current');
  }
  if (singleFile) scrollTo(0, 0);
  if (page.dataset.page === 'matrix') await showMatrix(address);
  if (page.dataset.page === 'test') await showTest(address);
  if (page.dataset.page === 'list') await showList(address);
  showLane(page, address.get('lane'));
  if (place) restorePlace(place);
}

showAge();
keepPlace();
unfoldForPrint();
all('.chart > svg').forEach(enlivenChart);
addEventListener('hashchange', route);
route();

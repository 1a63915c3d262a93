// Shows what the address asks for.

/** @returns {void} */
function route() {
  const address = readAddress();
  const pages = all('.page');
  const page = pages.find(({ dataset }) => dataset.page === address.get('page')) ?? pages[0];
  for (const other of pages) other.hidden = other !== page;
  for (const link of singleFile ? all('nav a') : []) {
    if (link.dataset.page === page.dataset.page) link.setAttribute('aria-current', 'page');
    else link.removeAttribute('aria-current');
  }
  if (singleFile) scrollTo(0, 0);
  if (page.dataset.page === 'matrix') showMatrix(address);
  if (page.dataset.page === 'test') showTest(address);
  all('.lane-section', page).find(({ dataset }) => dataset.lane === address.get('lane'))?.scrollIntoView();
}

showAge();
all('.chart > svg').forEach(enlivenChart);
addEventListener('hashchange', route);
route();

// The reader's place on a page, kept in its history entry so that Back and a reload return to it.

/** @typedef {{top: number, open: boolean[], frames: number[][]}} Place */

/** @param {string} selector @returns {HTMLElement[]} */
const onShownPage = (selector) => all(`.page:not([hidden]) ${selector}`);

/** @returns {void} */
function savePlace() {
  /** @type {Place} */
  const place = {
    top: scrollY,
    open: onShownPage('details').map((fold) => fold.hasAttribute('open')),
    frames: onShownPage('.scroll').map(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]),
  };
  history.replaceState({ place }, '');
}

/** @returns {Place | undefined} */
const savedPlace = () => history.state?.place;

/** @param {Place} place @returns {void} */
function restorePlace({ top, open, frames }) {
  onShownPage('details').forEach((fold, index) => fold.toggleAttribute('open', open[index] ?? false));
  onShownPage('.scroll').slice(0, frames.length).forEach((frame, index) => frame.scrollTo(frames[index][0], frames[index][1]));
  scrollTo(0, top);
}

/** @returns {void} */
function keepPlace() {
  // The browser would restore it before a script has filled the page.
  history.scrollRestoration = 'manual';
  let timer = 0;
  // Browsers limit how often an entry may be replaced.
  const saveSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(savePlace, 300);
  };
  for (const type of ['scroll', 'toggle']) addEventListener(type, saveSoon, true);
  addEventListener('click', ({ target }) => target instanceof Element && target.closest('a') && savePlace(), true);
  addEventListener('beforeunload', savePlace);
}

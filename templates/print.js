// Paper cannot be unfolded, so what is closed opens for as long as it takes to print.

/** @returns {void} */
function unfoldForPrint() {
  /** @type {HTMLElement[]} */
  let opened = [];
  addEventListener('beforeprint', () => {
    opened = all('details:not([open])');
    for (const fold of opened) fold.setAttribute('open', '');
  });
  addEventListener('afterprint', () => {
    for (const fold of opened) fold.removeAttribute('open');
  });
}

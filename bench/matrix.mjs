// Usage: node matrix.mjs SITE. Times the matrix page from disk, up to the frame that shows each answer.
import { pathToFileURL } from 'node:url';
import { launch } from '../tests/browser/chromium.js';

const ROUNDS = 5;
const FILTERS = [['q', 'case_0123'], ['q', 'math'], ['show', 'failing'], ['show', 'differing'],
  ['show', 'nowhere'], ['status', 'FAIL'], ['lane', 'lane03'], ['feature', 'aspect-fp64']];

/** Runs in the page. @param {string[][]} filters @returns {Promise<number[]>} */
async function timePage(filters) {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  while (!document.querySelector('#matrix tbody tr')) await painted();
  await painted();
  const times = [performance.now()];
  const form = document.querySelector('#filters');
  for (const [name, value] of filters) {
    // A reader looks at one answer before asking for the next.
    await new Promise((done) => setTimeout(done, 500));
    form.reset();
    const start = performance.now();
    if (name === 'show') form.querySelector(`[value=${value}]`).checked = true;
    else form.elements[name].value = value;
    form.dispatchEvent(new Event('input'));
    await painted();
    times.push(performance.now() - start);
  }
  return times;
}

const browser = await launch();
const rounds = [];
while (rounds.length < ROUNDS) {
  const page = await browser.newPage();
  await page.goto(`${pathToFileURL(process.argv[2])}/matrix.html`);
  rounds.push(await page.evaluate(timePage, FILTERS));
  await page.close();
}
await browser.close();
const [usable, ...filters] = rounds[0].map((_, i) => rounds.map((times) => times[i]).sort((a, b) => a - b)[ROUNDS >> 1]);
console.log(`usable in ${usable.toFixed(0)} ms; slowest of ${filters.length} filters ${Math.max(...filters).toFixed(0)} ms`);

// The matrix's controls, which hold its filter.

const FILTER_KEYS = /** @type {const} */ (['q', 'status', 'lane', 'versus', 'feature', 'build', 'against']);

/** @returns {HTMLFormElement} */
const filterForm = () => /** @type {HTMLFormElement} */ (required('#filters'));
/** @param {string} name @returns {HTMLInputElement | HTMLSelectElement} */
const filterControl = (name) => /** @type {HTMLInputElement} */ (required(`#filters [name=${name}]`));

/** @returns {void} */
function fillChoices() {
  const { lanes, features, builds } = matrixData();
  /** @param {string} control @param {{name: string, label?: string}[]} choices @param {string} prefix @returns {void} */
  const offer = (control, choices, prefix = '') =>
    filterControl(control).append(...choices.map(({ name, label = name }) => element('option', { value: name }, prefix + label)));
  const newestFirst = builds.map((build) => ({ name: build.name, label: buildLabel(build) })).reverse();
  offer('status', statuses);
  offer('feature', features);
  offer('lane', lanes);
  offer('versus', lanes, 'against ');
  offer('build', newestFirst);
  offer('against', newestFirst, 'against ');
  filterControl('build').hidden = filterControl('against').hidden = builds.length < 2;
  filterControl('versus').hidden = lanes.length < 2;
}

/** @returns {Filter} */
function readFilter() {
  const form = new FormData(filterForm());
  const values = Object.fromEntries(FILTER_KEYS.map((key) => [key, String(form.get(key) ?? '')]));
  return /** @type {Filter} */ ({ ...values, show: form.getAll('show').map(String) });
}

/** A value that no control offers gets one, so that it is refused in words and can be taken off.
 * @param {URLSearchParams} address @returns {void} */
function writeFilter(address) {
  for (const stranger of all('.stranger', filterForm())) stranger.remove();
  for (const key of FILTER_KEYS) {
    const control = filterControl(key);
    const value = address.get(key) ?? '';
    control.value = value;
    if (control.value === value || key === 'q') continue;
    control.append(element('option', { class: 'stranger', value }, value));
    control.value = value;
    control.hidden = false;
  }
  const shown = address.get('show')?.split(',').filter(Boolean) ?? [];
  for (const value of shown.filter((word) => !toggles.some(({ name }) => name === word))) {
    required('.toggles').append(element('label', { class: 'stranger' }, element('input', { type: 'checkbox', name: 'show', value }), value));
  }
  for (const box of /** @type {HTMLInputElement[]} */ (all('[name=show]', filterForm()))) box.checked = shown.includes(box.value);
}

// Tooltips for charts, and the way from a point to its build: by pointer, touch or keys.

/** @param {HTMLElement} picture @returns {void} */
function enlivenChart(picture) {
  const strips = all('.strip', picture);
  const texts = strips.map((strip) => strip.textContent);
  // The browser's own tooltip, which serves when scripts are off, would double ours.
  for (const strip of strips) strip.replaceChildren();
  const tip = element('div', { class: 'tip', role: 'status', hidden: '' });
  picture.after(tip);
  let picked = -1;

  /** @param {number} index */
  const pick = (index) => {
    strips[picked]?.classList.remove('picked');
    picked = index;
    tip.hidden = index < 0;
    if (index < 0) return;
    strips[index].classList.add('picked');
    tip.textContent = texts[index];
    const frame = picture.getBoundingClientRect();
    const onLeft = strips[index].getBoundingClientRect().left < frame.left + frame.width / 2;
    tip.style.inset = onLeft ? '36px 12px auto auto' : '36px auto auto 64px';
  };

  const openPicked = () => {
    const href = strips[picked]?.dataset.href;
    if (href) location.href = href;
  };

  // A finger cannot hover, so its first tap picks a build and its second opens it.
  let wasPicked = false;
  strips.forEach((strip, index) => {
    strip.addEventListener('pointerenter', (event) => event.pointerType === 'touch' || pick(index));
    strip.addEventListener('pointerdown', () => { wasPicked = picked === index; });
    strip.addEventListener('click', () => (wasPicked ? openPicked() : pick(index)));
  });
  picture.addEventListener('pointerleave', (event) => event.pointerType === 'touch' || pick(-1));
  picture.addEventListener('focus', () => pick(picked < 0 ? strips.length - 1 : picked));
  picture.addEventListener('blur', () => pick(-1));
  picture.addEventListener('keydown', (event) => {
    if (event.key === 'Enter') openPicked();
    /** @type {Record<string, number>} */
    const targets = { ArrowLeft: Math.max(picked - 1, 0), ArrowRight: picked + 1, Home: 0, End: strips.length, Escape: -1 };
    if (!(event.key in targets)) return;
    event.preventDefault();
    pick(Math.min(targets[event.key], strips.length - 1));
  });
}

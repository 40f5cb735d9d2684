// Runs in a page before its own scripts. It notes each order that is drawn, and clicks for RandomClicksIT.
(() => {
  const here = () => location.hash || `#${location.pathname}`;
  let drawnAddress = here();
  window.addEventListener('move', () => (drawnAddress = here()));

  const note = (name, values) => sessionStorage.setItem(name, [...new Set([...window.noted(name), ...values])].join());
  window.noted = (name) => sessionStorage.getItem(name)?.split(',').filter(Boolean) ?? [];
  new MutationObserver(() => {
    const codes = [...document.querySelectorAll('main code')].map((code) => code.textContent);
    const links = [...document.querySelectorAll('a[href^="#/orders/"]')].map((link) => link.hash.split('/')[2]);
    note('test.orders', [...codes, ...links]);
  }).observe(document, { childList: true, subtree: true, characterData: true });

  /** Returns the words on what was clicked. `home` stands in for the front page, which shows other tests' sales. */
  window.clickOne = ({ choice, home }) => {
    if (drawnAddress !== here()) return '';
    const within = document.querySelector('dialog') ?? document;
    const buttons = [...within.querySelectorAll('main button, dialog button, .toasts button')];
    const links = [...within.querySelectorAll('a[href^="#/"]:not(.card)')];
    const choices = [...buttons, ...buttons, ...buttons, ...links].filter(
      (each) => !/Show more/.test(each.textContent),
    );
    const chosen = choices[Math.floor(choice * choices.length)];
    if (chosen?.hash === '#/') location.hash = home;
    else chosen?.click();
    return chosen?.textContent.trim() ?? '';
  };
  window.drawn = () => drawnAddress === here();
})();

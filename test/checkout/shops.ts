import http from 'node:http';
import type { AddressInfo } from 'node:net';

const DISCOUNTS = { FIVE: 65, TEN: 130, TWENTY: 260 };
const dollars = (amount) => `$${amount.toLocaleString('en-US', { minimumFractionDigits: 2 })}`;
const roubles = (amount) => `${amount.toLocaleString('ru-RU', { minimumFractionDigits: 2 })} ₽`;

const LINES = '<h1>Checkout</h1><table><tr><td>Kettle</td><td>$1,299.00</td></tr></table>';
const TOTAL = '<p>Total <b id="total">$1,299.00</b></p><p id="message"></p>';
const CARD = '<input name="card" autocomplete="cc-number"><button id="buy">Place order</button>';
const SEND = `<script>async function send(code) {
  const { dollars, message } = await (await fetch('/api?code=' + code)).json();
  document.getElementById('total').textContent = dollars;
  document.getElementById('message').textContent = message;
}</script>`;
const inOrderForm = (coupon, script = '') =>
  `${LINES}<form id="order" method="post" action="/finish"><p><input id="coupon">${coupon}</p>${TOTAL}${CARD}</form>${SEND}<script>${script}</script>`;
const PLAIN_APPLY = '<button id="apply" type="button">Apply</button>';

const PAGES = {
  classic: ({
    total,
    message,
  }) => `<link rel="stylesheet" href="/style.css">${LINES}<h2 class="closed">Thank you for your order</h2>
    <a href="#" onclick="document.forms[0].className = ''; return false">Have a coupon?</a>
    <form class="closed" method="post"><input name="code" placeholder="Coupon code"><button>Apply</button></form>
    <p>${message}</p><p>Total <b>${dollars(total)}</b></p><form method="post" action="/finish">${CARD}</form>`,

  // The field does not exist until the block opens, and a script builds a tree that no parser would.
  late: () => `<div id="root"></div>${SEND}<script>setTimeout(() => {
    root.innerHTML = '${LINES}<p id="wrap"></p><button id="opener1">Add promo code</button>${TOTAL}<button onclick="fetch(\\'/finish\\')">Pay now</button>';
    const block = wrap.appendChild(document.createElement('div'));
    opener1.onclick = () => {
      opener1.remove();
      block.innerHTML = '<input aria-label="Promo code"><button disabled>Apply</button>';
      const [field, apply] = block.children;
      let typed = '';
      field.oninput = () => { typed = field.value; apply.disabled = false; };
      apply.onclick = () => { message.textContent = 'Checking…'; setTimeout(send, 400, typed); };
    };
  }, 800)</script>`,

  shared: () => inOrderForm(PLAIN_APPLY, 'apply.onclick = () => send(coupon.value)'),
  // A script puts the coupon's form inside the order's.
  nested: () =>
    inOrderForm(
      '<button id="apply">Apply</button>',
      `const inner = document.createElement('form');
      coupon.parentElement.replaceChildren(inner, ...coupon.parentElement.children);
      inner.append(coupon, apply);
      inner.onsubmit = (event) => { event.preventDefault(); send(coupon.value); };
      order.onsubmit = () => fetch('/finish');`,
    ),
  submits: () => inOrderForm('<button id="apply">Apply</button>'),
  scripted: () => inOrderForm(PLAIN_APPLY, 'apply.onclick = () => order.submit()'),
  forwarded: () => inOrderForm(PLAIN_APPLY, 'apply.onclick = () => buy.click()'),
  bare: () => inOrderForm(''),

  russian: ({
    total,
    applied,
    message,
  }) => `<h1>Корзина</h1><table><tr><td>Чайник</td><td>${roubles(1299)}</td></tr></table>
    ${applied ? `<p>Промокод ${applied} <a href="?code=">Удалить</a></p>` : '<form method="post" action="/checkout"><label>Промокод <input name="code"></label><input type="submit" value="Применить"></form>'}
    <p>${message && 'Промокод не найден'}</p><p>Итого: <span>${roubles(total)}</span></p>
    <form method="post" action="/finish"><button>Оформить заказ</button></form>`,

  obscure:
    () => `${LINES}<p><input id="k" placeholder="Magic word"><button onclick="send(k.value)">Go</button></p>${TOTAL}
    <form method="post" action="/finish">${CARD}</form>${SEND}`,
};

/** Serves one shop on loopback. Every request to /finish counts as an order. */
export async function startShop(name: keyof typeof PAGES) {
  const state = { applied: '', orders: 0 };
  const held = new Map<string, Promise<void>>();
  const server = http.createServer(async (request, response) => {
    const url = new URL(request.url, 'http://127.0.0.1');
    let body = '';
    for await (const chunk of request) body += chunk;
    await held.get(url.pathname);
    if (url.pathname === '/style.css')
      return response.setHeader('content-type', 'text/css').end('.closed { display: none }');
    response.setHeader('content-type', 'text/html; charset=utf-8');
    if (url.pathname === '/finish') {
      state.orders++;
      return response.end('<h1>Thank you for your order</h1>');
    }
    const code = url.searchParams.get('code') ?? new URLSearchParams(body).get('code');
    if (code !== null) state.applied = code in DISCOUNTS ? code : '';
    const total = 1299 - (DISCOUNTS[state.applied] ?? 0);
    const message = code && !state.applied ? `The code ${code} is not valid.` : '';
    if (url.pathname === '/api') return response.end(JSON.stringify({ dollars: dollars(total), message }));
    response.end(`<!doctype html>${PAGES[name]({ total, message, applied: state.applied })}`);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    state,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/checkout`,
    /** Keeps the answers for a path back, and returns what lets them go. */
    hold: (path: string) => {
      let release: () => void;
      held.set(path, new Promise((resolve) => (release = resolve)));
      return release;
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

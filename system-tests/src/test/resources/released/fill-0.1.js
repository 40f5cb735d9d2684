// Fills a new shop of release 0.1, and saves its dump as 0.1.sql and what its API said as 0.1.json. Start that release with
//   STOCKADE_WEBHOOKS_URLS=http://127.0.0.1:1/mistyped STOCKADE_WEBHOOKS_SECRET=whsec_... ./run --data FOLDER
// and run this with FOLDER as its argument, and pg_dump on the PATH.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const { url, operatorToken, processes } = JSON.parse(readFileSync(`${process.argv[2]}/state.json`, 'utf8'));

async function call(token, method, path, body, key = crypto.randomUUID()) {
  const headers = { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json', 'Idempotency-Key': key };
  const response = await fetch(`${url}/api${path}`, { method, headers, body: body && JSON.stringify(body) });
  if (response.status >= 500) throw new Error(await response.text());
  return response.json();
}

const admin = (method, path, body) => call(operatorToken, method, `/admin${path}`, body);
const tokenOf = async (buyerId) => (await admin('POST', '/buyer-tokens', { buyerId })).token;
const act = (order, action, body) => admin('POST', `/orders/${order.id}/${action}`, body);
const pay = (order, reference, amount = order.total) => act(order, 'payment', { reference, amount });

// Each order's buyer and key are its name.
const orders = {};
async function order(name, sku, quantity = 1) {
  const body = { lines: [{ sku, quantity }], metadata: { note: name } };
  return (orders[name] = await call(await tokenOf(name), 'POST', '/orders', body, name));
}

const sales = {
  Past: { holdSeconds: 86_400 },
  Next: {},
  Brief: { holdSeconds: 1 },
  Queued: { limitPerBuyer: 3, waitingRoom: { turnSeconds: 3600 } },
};
for (const [id, rules] of Object.entries(sales)) await admin('PUT', `/sales/${id}`, { name: id, ...rules });
for (const [sku, sale, price, total] of [
  ['Cap', 'Past', 1000, 50],
  ['Leftover', 'Past', 500, 10],
  ['Sticker', 'Past', 0, 10],
  ['Fleeting', 'Brief', 700, 10],
  ['Rare', 'Queued', 9000, 2],
]) {
  await admin('PUT', `/products/${sku}`, { name: sku, sale, price, total });
}

await order('held', 'Cap', 2);
await act(await order('extended', 'Cap'), 'extension', { seconds: 60 });
await order('free', 'Sticker');
await pay(await order('expired', 'Fleeting'), 'short', 1);
await act(await order('cancelled', 'Cap'), 'cancel');
await pay(orders.cancelled, 'late');
await pay(orders.cancelled, 'shared');
await pay(await order('corrected', 'Cap'), 'corrected', 10);
await pay(orders.corrected, 'corrected');
const midCursor = (await admin('GET', '/order-events?limit=500')).next;
for (const name of ['shared-1', 'shared-2']) await pay(await order(name, 'Cap'), 'shared');
await pay(await order('fulfilled', 'Leftover', 3), 'fulfilled');
await act(orders.fulfilled, 'fulfilment', { reference: 'parcel-1' });
await admin('PATCH', '/products/Leftover', { sale: 'Next' });
for (const [name, restock] of Object.entries({ restocked: true, 'written-off': false })) {
  await pay(await order(name, 'Cap'), name);
  await act(orders[name], 'refund', { restock });
}
for (const name of ['queued-paid', 'queued-admitted', 'queued-waiting']) {
  await call(await tokenOf(name), 'POST', '/waiting-room/Queued', { sku: 'Rare', quantity: 1 });
}
await admin('POST', '/blocked-buyers', { buyerId: 'blocked', reason: 'Resells' });
await sleep(3000);
await pay(await order('queued-paid', 'Rare'), 'queued-paid');
await sleep(3000);

const said = { orders: {}, midCursor };
for (const [name, { id }] of Object.entries(orders)) said.orders[name] = await admin('GET', `/orders/${id}`);
for (const list of ['order-events', 'refused-payments', 'products']) {
  said[list] = (await admin('GET', `/${list}?limit=500`)).items;
}

const { port, password } = processes.find(({ name }) => name === 'postgres');
const dump = execFileSync(
  'pg_dump',
  ['--inserts', `--port=${port}`, '--host=127.0.0.1', '-U', 'postgres', 'stockade'],
  {
    env: { ...process.env, PGPASSWORD: password },
    encoding: 'utf8',
  },
);

// A reader goes on past the dump, to events that a restore forgets.
for (const name of ['lost-1', 'lost-2']) await pay(await order(name, 'Cap'), name);
said.lateCursor = (await admin('GET', '/order-events?limit=500')).next;

// Comments and psql's own commands are left out, so that JDBC can run it.
writeFileSync(new URL('0.1.sql', import.meta.url), dump.replace(/^(--|\\).*\n/gm, '').replace(/\n{2,}/g, '\n'));
writeFileSync(new URL('0.1.json', import.meta.url), JSON.stringify(said));

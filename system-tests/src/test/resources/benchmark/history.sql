-- Stores past orders as the services would have, spread over the products "past-1" to "past-:products", which have
-- 1,000 units each. Of ten orders, eight were paid, one expired and one is still held. The two halves run side by side.
create temporary view past as
select md5('order ' || n)::uuid as id, 'past-buyer-' || n % 400000 as buyer, sku, status, at, n,
       case status when 'PENDING_PAYMENT' then 1 else 2 end as version,
       jsonb_build_object('sku', sku, 'name', sku, 'price', 1999, 'quantity', 1, 'sale', 'past') as line,
       at + case status when 'PENDING_PAYMENT' then interval '3 days' else interval '15 minutes' end as expires_at,
       case status when 'PAID' then at end as paid_at,
       case status when 'PAID' then 'charge-' || n end as reference,
       case status when 'EXPIRED' then at + interval '15 minutes' end as closed_at
from generate_series(1, :orders) n, lateral (
    select 'past-' || 1 + n % :products as sku,
           case (n + n / :products) % 10 when 0 then 'PENDING_PAYMENT' when 1 then 'EXPIRED' else 'PAID' end as status,
           timestamptz ':start' + n * interval '50 milliseconds' as at) derived;
set work_mem = '256MB';

-- half
insert into inventory.hold (id, buyer_id, fingerprint, status, version, lines, total, currency, created_at, expires_at,
                            confirmed_at, closed_at)
select id, buyer, md5(sku), case status when 'PENDING_PAYMENT' then 'HELD' when 'PAID' then 'CONFIRMED' else status end,
       version, jsonb_build_array(line), 1999, 'USD', at, expires_at, paid_at, closed_at
from past;

insert into inventory.movement (product_key, at, kind, quantity, price, hold_id)
select sku, at, kind, 1, 1999, id
from past, lateral (values ('HELD'), (case status when 'PAID' then 'SOLD' when 'EXPIRED' then 'EXPIRED' end)) k (kind)
where kind is not null order by sku collate "C";

insert into inventory.buyer_units (sale_key, buyer_id, units, open_holds)
select 'past', buyer, count(*), count(*) filter (where status = 'PENDING_PAYMENT')
from past where status <> 'EXPIRED' group by buyer;

insert into inventory.sale_product
select 'past', sku, count(*) filter (where status = 'PENDING_PAYMENT'), count(*) filter (where status = 'PAID')
from past group by sku;

update inventory.product p set held = s.held, sold = s.sold
from inventory.sale_product s where s.sale_key = 'past' and p.key = s.product_key;

-- half
insert into orders.orders (id, buyer_id, status, version, lines, total, currency, created_at, expires_at, paid_at,
                           payment_reference, closed_at, changed_xid)
select id, buyer, status, version, jsonb_build_array(line), 1999, 'USD', at, expires_at, paid_at, reference, closed_at, '3'
from past;

insert into orders.payment (id, order_id, reference, amount, actor)
select id, id, reference, 1999, 'operator' from past where status = 'PAID';

insert into orders.order_sale (sale_key, created_at, id) select 'past', at, id from past;

insert into orders.order_sku (sku_key, created_at, id) select sku, at, id from past order by sku collate "C";

insert into orders.order_event (order_id, type, status, actor, at, batch, nth)
select id, e.type, e.status, e.actor, at, -1 - n / 50, n % 50 * 2 + (e.type <> 'order.placed')::int
from past, lateral (values ('order.placed', 'PENDING_PAYMENT', 'buyer'),
                           ('order.paid', 'PAID', 'operator'),
                           ('order.expired', 'EXPIRED', 'system')) e (type, status, actor)
where e.status in ('PENDING_PAYMENT', past.status);

insert into orders.event_batch select -1 - n, 100, 1 + 100 * n from generate_series(0, :orders / 50) n;

-- order-service takes over the life of an order. What was kept of it here waits in "hand_over" until that has fetched it.
-- Each write of release 0.1 touches a table that is renamed or dropped below, so an instance that still runs can make none.
alter table operator_change rename to change_log;
alter table line rename to queue;
lock table reservation, order_event, refused_payment, webhook_receiver, webhook_delivery;

create table hand_over (
    seq  bigint generated always as identity primary key,
    kind text  not null,
    row  jsonb not null
);

insert into hand_over (kind, row)
select 'order', to_jsonb(r) - 'idempotency_key' - 'fingerprint'
    || jsonb_build_object('restocked', case when status = 'REFUNDED' then m.reservation_id is not null end)
from reservation r left join (select distinct reservation_id from movement where kind = 'RESTOCKED') m on m.reservation_id = r.id;

-- A reference now pays one order. "shares_reference" marks what was stored against that rule.
insert into hand_over (kind, row)
select 'payment', jsonb_build_object(
    'id', id, 'order_id', id, 'reference', payment_reference, 'amount', total, 'actor', 'system',
    'shares_reference', row_number() over (partition by payment_reference, total > 0 order by paid_at, id) > 1)
from reservation where payment_reference is not null;

insert into hand_over (kind, row)
select 'refused_payment', to_jsonb(f) || jsonb_build_object('shares_reference', paid.reference is not null
    and not exists (select from reservation where id = f.order_id and payment_reference = f.reference))
from refused_payment f left join (select distinct payment_reference as reference from reservation) paid using (reference);

insert into hand_over (kind, row) select 'order_event', to_jsonb(e) from order_event e order by id;

-- A receiver that has been an hour behind was taken out of the settings before this upgrade.
insert into hand_over (kind, row)
select 'webhook_receiver', to_jsonb(r) || jsonb_build_object('gone', coalesce(
    (select at from order_event where id > last_event_id order by id limit 1)
    < (select at from order_event order by id desc limit 1) - interval '1 hour', false))
from webhook_receiver r;

insert into hand_over (kind, row) select 'webhook_delivery', to_jsonb(d) || jsonb_build_object('key', order_id || ' ' || type)
from webhook_delivery d join order_event on id = event_id;

-- Never deleted. The id is derived from the buyer and the idempotency key, and is the order's id too.
create table hold (
    id           uuid primary key,
    buyer_id     text collate "C" not null,
    fingerprint  text        not null,
    cart_version text collate "C",
    lines        jsonb       not null,
    total        bigint      not null,
    currency     text        not null,
    note         text,
    created_at   timestamptz not null,
    version      integer     not null,
    status       text        not null,
    expires_at   timestamptz not null,
    extended_at  timestamptz,
    extended_by  text,
    confirmed_at timestamptz,
    confirmed_by text,
    closed_at    timestamptz,
    closed_by    text,
    restocked    boolean     not null default false,
    -- The parts that a buyer can make large, so that a query can stop at a number of bytes without reading them.
    bytes        integer     not null generated always as (octet_length(lines::text) + coalesce(octet_length(note), 0)) stored
);

insert into hold
select r.id, buyer_id, fingerprint, cart_version, lines, total, currency, '{"metadata":' || metadata::text || '}',
       created_at, version,
       case r.status when 'PENDING_PAYMENT' then 'HELD' when 'PAID' then 'CONFIRMED' when 'CANCELLED' then 'RELEASED'
                     when 'REFUNDED' then 'RETURNED' else r.status end,
       expires_at, extended_at, null, paid_at, null, closed_at, e.actor, m.reservation_id is not null
from reservation r
left join order_event e on e.order_id = r.id and e.type = 'order.cancelled'
left join (select distinct reservation_id from movement where kind = 'RESTOCKED') m on m.reservation_id = r.id;

create table outbox (
    key      text collate "C",
    topic    text collate "C",
    bytes    integer     not null,
    attempts integer     not null default 0,
    due_at   timestamptz not null,
    primary key (key, topic)
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 10000, vacuum_truncate = false);
create index outbox_by_due on outbox (topic, due_at) where attempts >= 0;

insert into outbox (key, topic, bytes, due_at)
select id || ' ' || c.version, 'hold changes', bytes, offer_at from unconfirmed_change c join hold on id = reservation_id;

drop table reservation, unconfirmed_change, order_event, refused_payment, webhook_receiver, webhook_delivery;
alter table product drop column revenue;
alter table movement rename column reservation_id to hold_id;
alter table place rename column reservation_id to hold_id;

create unique index one_hold_per_cart on hold (cart_version, buyer_id) where cart_version is not null;
create index open_holds on hold (expires_at) where status = 'HELD';

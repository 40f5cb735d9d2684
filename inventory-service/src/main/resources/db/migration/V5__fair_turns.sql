alter table sale
    add column max_unpaid_orders integer default 5 check (max_unpaid_orders >= 1),
    -- Raised when an opening is taken back, so that a second draw ranks behind those who have places already.
    add column rank_floor        bigint not null default 0;

alter table buyer_units
    add column open_holds integer not null default 0,
    -- When the buyer's latest orders were cancelled by the buyer or expired, newest first.
    add column unpaid_at  timestamptz[] not null default '{}';

update buyer_units b set open_holds = r.open_holds, unpaid_at = coalesce(r.unpaid_at[1:1000], '{}')
from (
    select sale, buyer_id, count(*) filter (where closed_at is null) as open_holds,
           array_agg(closed_at order by closed_at desc) filter (where closed_at is not null) as unpaid_at
    from reservation, lateral (select distinct line ->> 'sale' as sale from jsonb_array_elements(lines) line) sales
    where status = 'PENDING_PAYMENT' or (closed_at > now() - interval '1 hour' and (status = 'EXPIRED' or id in (
        select order_id from order_event where type = 'order.cancelled' and actor = 'buyer')))
    group by 1, 2
) r
where b.sale_key = r.sale and b.buyer_id = r.buyer_id;

alter table shop
    -- When a heartbeat last came through a gateway and an order-service.
    add column checkout_seen_at   timestamptz not null default now(),
    add column block_list_version text        not null default '';

-- A copy of order-service's list.
create table blocked_buyer (buyer_id text collate "C" primary key);

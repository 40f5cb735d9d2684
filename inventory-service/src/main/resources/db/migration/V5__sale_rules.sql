alter table sale
    add column max_unpaid_orders integer default 5 check (max_unpaid_orders >= 1),
    -- Raised when an opening is taken back, so that a second draw ranks behind those who have places already.
    add column rank_floor        bigint not null default 0;

alter table buyer_units
    add column open_holds integer not null default 0,
    -- When the buyer's latest holds were released by the buyer or expired, newest first.
    add column unpaid_at  timestamptz[] not null default '{}';

update buyer_units b set open_holds = h.open_holds, unpaid_at = coalesce(h.unpaid_at[1:1000], '{}')
from (
    select sale, buyer_id, count(*) filter (where closed_at is null) as open_holds,
           array_agg(closed_at order by closed_at desc) filter (where closed_at is not null) as unpaid_at
    from hold, lateral (select distinct line ->> 'sale' as sale from jsonb_array_elements(lines) line) sales
    where status = 'HELD' or (closed_at > now() - interval '1 hour' and (status = 'EXPIRED' or closed_by = 'buyer'))
    group by 1, 2
) h
where b.sale_key = h.sale and b.buyer_id = h.buyer_id;

-- What a product has done in one sale, which stays with the sale when the product moves on.
create table sale_product (
    sale_key    text collate "C",
    product_key text collate "C",
    held        bigint not null,
    sold        bigint not null,
    primary key (sale_key, product_key)
) with (fillfactor = 70);

insert into sale_product
select sale_key, product_key, sum(held), sum(sold) from (
    select sale collate "C" as sale_key, lower(sku collate "C") as product_key,
           quantity * (status = 'HELD')::int as held, quantity * (status = 'CONFIRMED')::int as sold
    from hold, jsonb_to_recordset(lines) as line (sku text, sale text, quantity int)
    union all
    select sale_key, product_key, granted, 0 from place where state = 'ADMITTED'
) parts group by 1, 2;

alter table shop
    -- When a heartbeat last came through a gateway and an order-service.
    add column checkout_seen_at   timestamptz not null default now(),
    add column block_list_version text        not null default '';

-- A copy of order-service's list.
create table blocked_buyer (buyer_id text collate "C" primary key);

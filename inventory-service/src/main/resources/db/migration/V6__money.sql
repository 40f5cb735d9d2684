-- A reference pays one order. Release 0.1 let it pay more, and "shares_reference" marks what was stored in that way.
alter table reservation
    add column restocked        boolean,
    add column shares_reference boolean not null default false;

update reservation r set restocked = m.kind = 'RESTOCKED'
from movement m where m.reservation_id = r.id and m.kind in ('RESTOCKED', 'WRITTEN_OFF');

update reservation set shares_reference = true where id in (
    select id from (
        select id, row_number() over (partition by payment_reference order by paid_at, id) as nth
        from reservation where payment_reference is not null and total > 0
    ) paid where nth > 1);

create unique index one_order_per_reference on reservation (payment_reference)
    where payment_reference is not null and total > 0 and not shares_reference;

-- Such a shop's references do not name charges, so money that it owes under one that paid another order stays owed.
alter table refused_payment add column shares_reference boolean not null default false;

update refused_payment f set shares_reference = true
where reference in (select payment_reference from reservation)
  and not exists (select from reservation where id = f.order_id and payment_reference = f.reference);

-- What a product has done in one sale, which stays with the sale when the product moves on.
create table sale_product (
    sale_key        text collate "C",
    product_key     text collate "C",
    held            bigint  not null,
    sold            bigint  not null,
    revenue         numeric not null,
    last_ordered_at timestamptz,
    primary key (sale_key, product_key)
) with (fillfactor = 70);

alter table movement add column sale_key text collate "C";

create temporary table ordered on commit drop as
select id, status, line.sale collate "C" as sale_key, lower(line.sku collate "C") as product_key, price, quantity
from reservation, jsonb_to_recordset(lines) as line (sku text, sale text, price bigint, quantity bigint);

update movement m set sale_key = o.sale_key from ordered o where m.reservation_id = o.id and m.product_key = o.product_key;

insert into sale_product
select sale_key, product_key, sum(held), sum(sold), sum(revenue), max(at) from (
    select sale_key, product_key, quantity * held as held, quantity * sold as sold,
           quantity::bigint * price * sold as revenue, case kind when 'HELD' then at end as at
    from movement join movement_kind using (kind) where sale_key is not null
    union all
    select sale_key, product_key, granted, 0, 0, null from place where state = 'ADMITTED'
) parts group by 1, 2;

alter table product drop column revenue;

create temporary table counted on commit drop as select sale_key from sale_revenue;
drop table sale_revenue;

-- Paid and not refunded.
create table sale_revenue (
    sale_key    text collate "C",
    product_key text collate "C",
    revenue     numeric not null,
    primary key (sale_key, product_key)
) with (fillfactor = 70);

-- Orders of release 0.1 that have yet to be handed over are counted when they are.
insert into sale_revenue
select sale, lower(sku collate "C"), sum(price * quantity)
from orders, jsonb_to_recordset(lines) as line (sku text, sale text, price numeric, quantity int)
where status = 'PAID' and sale in (select sale_key from counted) group by 1, 2;

-- The keys of the sales that an order's lines were in. Null for an order stored by release 0.1, until they have been
-- fetched from inventory-service, whose schema this service cannot read.
alter table orders add column sales text[];
create index orders_without_sales on orders (id) where sales is null;

create table order_sale (
    sale_key   text collate "C",
    created_at timestamptz,
    id         uuid,
    primary key (sale_key, created_at, id)
);

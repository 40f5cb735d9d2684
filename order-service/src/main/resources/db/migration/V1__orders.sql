-- A copy of inventory's reservations, for reading. A row is only ever replaced by a higher version.
create table orders (
    id                uuid primary key,
    buyer_id          text collate "C" not null,
    status            text collate "C" not null,
    version           integer     not null,
    lines             jsonb       not null,
    total             bigint      not null,
    currency          text        not null,
    created_at        timestamptz not null,
    expires_at        timestamptz not null,
    paid_at           timestamptz,
    payment_reference text,
    closed_at         timestamptz,
    metadata          jsonb,
    extended_at       timestamptz,
    fulfilled_at      timestamptz,
    fulfilment_reference text,
    changed_at        timestamptz not null default now()
);
create index orders_by_time on orders (created_at, id);
create index orders_by_buyer on orders (buyer_id, created_at, id);
create index orders_by_status on orders (status, created_at, id);
create index orders_by_change on orders (changed_at, id);

create table order_sku (
    sku_key    text collate "C",
    created_at timestamptz,
    id         uuid,
    primary key (sku_key, created_at, id)
);

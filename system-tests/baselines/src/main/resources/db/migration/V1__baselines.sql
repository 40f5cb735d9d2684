-- The least that an order needs: no idempotency key, buyer's limit, movement or index for lists.
create table stock (
    sku   text primary key,
    units integer not null
);

create table reservation (
    id       uuid primary key,
    sku      text    not null,
    quantity integer not null
);

create table orders (
    id         uuid primary key,
    buyer_id   text        not null,
    sku        text        not null,
    quantity   integer     not null,
    total      bigint      not null,
    created_at timestamptz not null default now()
);

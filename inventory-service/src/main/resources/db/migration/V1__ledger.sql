-- One row. Prices mean nothing without their currency, so it is fixed at the first start.
create table shop (
    only_row boolean primary key default true check (only_row),
    currency text not null
);

-- "key" is the id in lower case, and "id" or "sku" its spelling at creation.
create table sale (
    key             text collate "C" primary key,
    id              text    not null,
    name            text    not null,
    opens_at        timestamptz,
    closes_at       timestamptz,
    limit_per_buyer integer check (limit_per_buyer >= 1),
    hold_seconds    integer not null check (hold_seconds >= 1),
    paused          boolean not null,
    edit_version    bigint  not null default 1
);

-- No index covers a column that a purchase changes, and pages keep room, so that the hot row is updated in place.
create table product (
    key           text collate "C" primary key,
    sku           text    not null,
    name          text    not null,
    price         integer not null check (price >= 0),
    image_url     text,
    sale_key      text collate "C" references sale,
    total         integer not null default 0,
    held          integer not null default 0 check (held >= 0),
    sold          integer not null default 0 check (sold >= 0),
    revenue       bigint  not null default 0,
    stock_version bigint  not null default 0,
    edit_version  bigint  not null default 1,
    -- The transaction that last changed the row, by which readers find changes without missing a late commit.
    changed_xid   xid8    not null default pg_current_xact_id(),
    constraint never_oversold check (held + sold <= total)
) with (fillfactor = 70);
create index product_by_sale on product (sale_key, key);

-- What one unit of each kind of movement does to a product's three figures.
create table movement_kind (
    kind  text primary key,
    total integer not null,
    held  integer not null,
    sold  integer not null
);
insert into movement_kind values
    ('CREATED',      1,  0,  0),
    ('ADJUSTED',     1,  0,  0),
    ('HELD',         0,  1,  0),
    ('CANCELLED',    0, -1,  0),
    ('EXPIRED',      0, -1,  0),
    ('SOLD',         0, -1,  1),
    ('RESTOCKED',    0,  0, -1),
    ('WRITTEN_OFF', -1,  0, -1);

create table movement (
    product_key    text collate "C" not null,
    at             timestamptz not null default clock_timestamp(),
    id             bigint generated always as identity (cache 100),
    kind           text    not null,
    quantity       integer not null,
    price          integer not null,
    reservation_id uuid,
    reason         text,
    primary key (product_key, at, id)
);

create table adjustment (
    product_key     text collate "C" references product,
    idempotency_key text collate "C",
    delta           integer not null,
    reason          text    not null,
    primary key (product_key, idempotency_key)
);

-- Never deleted. The id is derived from the buyer and the idempotency key, and is the order's id too.
create table reservation (
    id                uuid primary key,
    buyer_id          text collate "C" not null,
    idempotency_key   text        not null,
    fingerprint       text        not null,
    cart_version      text collate "C",
    status            text        not null,
    version           integer     not null,
    lines             jsonb       not null,
    total             bigint      not null,
    currency          text        not null,
    created_at        timestamptz not null,
    expires_at        timestamptz not null,
    paid_at           timestamptz,
    payment_reference text,
    closed_at         timestamptz
);
create unique index one_reservation_per_cart on reservation (cart_version, buyer_id) where cart_version is not null;
create index open_holds on reservation (expires_at) where status = 'PENDING_PAYMENT';

-- A buyer's held and sold units in a sale. Kept for every sale, because a limit may be set later.
create table buyer_units (
    sale_key text collate "C",
    buyer_id text collate "C",
    units    bigint not null,
    -- The buyer first: a plan made while the table is empty may use only the first column, and is kept as it fills.
    primary key (buyer_id, sale_key)
);

-- Changes of reservations that order-service has yet to confirm. A row is deleted when it does.
create table unconfirmed_change (
    reservation_id uuid,
    version        integer,
    offer_at       timestamptz not null,
    primary key (reservation_id, version)
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 10000, vacuum_truncate = false);
create index unconfirmed_change_by_offer on unconfirmed_change (offer_at);

-- "email_key" is the address in lower case. Someone who is added again gets a new id, so their old tokens stay dead.
create table staff (
    id         uuid primary key default gen_random_uuid(),
    email_key  text collate "C" not null unique,
    email      text not null,
    role       text not null,
    created_at timestamptz not null default now()
);

alter table sign_in_request add column audience text not null default 'BUYER';

create table sign_in_rules (only_row boolean primary key default true check (only_row), challenge boolean not null);
insert into sign_in_rules (challenge) values (false);

-- Drops a +tag at every domain, so it is only a hint for staff. Who is one buyer is decided by stricter rules.
create function likely_mailbox(address text) returns text language sql immutable
return case when lower(split_part(address, '@', 2) collate "C") in ('gmail.com', 'googlemail.com')
            then lower(replace(split_part(split_part(address, '@', 1), '+', 1), '.', '') collate "C") || '@gmail.com'
            else lower((split_part(split_part(address, '@', 1), '+', 1) || '@' || split_part(address, '@', 2)) collate "C") end;

drop index accounts_by_email;
create index accounts_by_mailbox on account (likely_mailbox(email));

-- A digest of where the order goes, which the spellings of one address share.
alter table orders add column address_key text collate "C";
create index addressed_orders on orders (buyer_id) where address_key is not null;

-- The provider's fingerprint of the card.
alter table provider_payment add column card text collate "C";

-- "removed_at" is when the first step was done, and "due_at" is null once the last is.
create table bulk_action (
    id          uuid primary key,
    fingerprint text    not null,
    sale        text collate "C" not null,
    block       boolean not null,
    remove      boolean not null,
    refund      boolean not null,
    reason      text    not null,
    buyers      integer not null,
    actor       text    not null,
    started_at  timestamptz not null default clock_timestamp(),
    removed_at  timestamptz,
    due_at      timestamptz default now()
);

create index bulk_actions_of_sale on bulk_action (sale, started_at, id);
create index running_bulk_actions on bulk_action (due_at) where due_at is not null;

create table bulk_buyer (
    action   uuid,
    nth      integer,
    buyer_id text collate "C" not null,
    removed  boolean not null default false,
    primary key (action, nth)
);

create index bulk_buyers_by_buyer on bulk_buyer (buyer_id);

-- "outcome" is null while the order is still to be ended.
create table bulk_order (
    action          uuid,
    nth             integer,
    order_id        uuid,
    refunded_before bigint  not null,
    outcome         text,
    amount          bigint  not null default 0,
    tries           integer not null default 0,
    due_at          timestamptz not null default now(),
    primary key (action, nth, order_id)
);

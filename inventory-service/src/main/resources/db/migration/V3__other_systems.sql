alter table reservation
    add column metadata             jsonb,
    add column extended_at          timestamptz,
    add column fulfilled_at         timestamptz,
    add column fulfilment_reference text;

-- Who moved the stock, where no order did.
alter table movement add column actor text;

-- Every change of every order, numbered in the order in which they committed. It is the webhooks' outbox too.
create table order_event (
    id       bigint generated always as identity primary key,
    order_id uuid        not null,
    type     text        not null,
    status   text        not null,
    actor    text        not null,
    at       timestamptz not null default clock_timestamp()
);
create index order_event_by_order on order_event (order_id);

-- "receiver" is a digest of the address, which may hold a secret.
create table webhook_receiver (
    receiver      text primary key,
    last_event_id bigint not null
);

create table webhook_delivery (
    receiver text,
    event_id bigint,
    attempts integer     not null default 0,
    due_at   timestamptz not null default now(),
    primary key (receiver, event_id)
);
create index webhook_delivery_by_due on webhook_delivery (receiver, due_at, event_id);

create table refused_payment (
    id          bigint generated always as identity primary key,
    order_id    uuid        not null,
    reference   text        not null,
    amount      bigint      not null,
    code        text        not null,
    at          timestamptz not null default clock_timestamp(),
    returned_at timestamptz,
    unique (order_id, reference, amount)
);
create index payments_owed_back on refused_payment (id) where returned_at is null;

create table operator_change (
    id      bigint generated always as identity primary key,
    at      timestamptz not null default clock_timestamp(),
    actor   text not null,
    action  text not null,
    subject text not null,
    detail  text not null
);

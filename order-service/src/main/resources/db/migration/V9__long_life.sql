-- Few ids are an address with a capital, so a rush pays nothing for these.
create index orders_by_spelling on orders (lower(buyer_id)) where buyer_id <> lower(buyer_id) and buyer_id like '%@%';
create index blocks_by_spelling on blocked_buyer (lower(buyer_id)) where buyer_id <> lower(buyer_id) and buyer_id like '%@%';

-- The latest failed attempt to send an event to a receiver. It has been given up if "key" is no longer in the outbox.
create table webhook_failure (
    event_id bigint,
    receiver text collate "C",
    key      text collate "C" not null,
    order_id uuid    not null,
    type     text    not null,
    attempts integer not null,
    failure  text    not null,
    at       timestamptz not null default clock_timestamp(),
    primary key (event_id, receiver)
);
create index webhook_failures_of_receiver on webhook_failure (receiver, at);

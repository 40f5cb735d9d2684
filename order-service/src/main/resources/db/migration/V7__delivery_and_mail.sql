-- All null in an order that was only placed and paid, so that a rush stores no more than it needs.
alter table orders
    add column delivery           jsonb,
    -- The words of the recipient's name, and the e-mail address, in the form that a search has.
    add column search_words       text[],
    add column charges            jsonb,
    add column terms              jsonb,
    add column total_fixed        boolean,
    add column cancel_reason      text,
    -- The id of the one amendment that is under way.
    add column amending           text,
    add column part_refunded      bigint,
    -- What it adds to each product's revenue, where that is no longer price times quantity.
    add column earnings           jsonb,
    add column tracking_url       text,
    add column stopped            text,
    -- What left before an exchange made another parcel necessary.
    add column earlier_parcels    jsonb;
create index orders_by_recipient on orders using gin (search_words) where search_words is not null;

-- "repeat" counts the earlier events of the same type. "as_it_stood" is written when the order is about to change.
alter table order_event
    add column repeat      integer not null default 0,
    add column as_it_stood jsonb,
    drop constraint order_event_pkey,
    add primary key (order_id, type, repeat);

create table shipping_zone (
    key          text collate "C" primary key,
    id           text   not null,
    details      jsonb  not null,
    edit_version bigint not null default clock_id()
);

-- A part refund or an exchange. "due_at" is null once it is made. "provider_refund" names one that began at the provider.
create table amendment (
    id              text collate "C" primary key,
    order_id        uuid   not null,
    fingerprint     text   not null,
    request         jsonb  not null,
    amount          bigint not null,
    reason          text,
    provider_refund text,
    at              timestamptz not null default clock_timestamp(),
    due_at          timestamptz
);
create index amendments_of_order on amendment (order_id, at);
create index unfinished_amendments on amendment (due_at) where due_at is not null;

-- An order's payment at the provider. "pay_by" is when its page is closed, and "keep_at_most" bounds the hold.
create table provider_payment (
    order_id     uuid primary key,
    state        text not null,
    asked_at     timestamptz not null default clock_timestamp(),
    pay_by       timestamptz not null,
    keep_at_most timestamptz not null,
    page_id      text collate "C" unique,
    page_url     text,
    reference    text collate "C" unique,
    failure      text,
    disputed     boolean not null default false,
    -- Idempotency keys of refunds that the provider has used up with an error, and money that it would not return.
    spent_keys   integer not null default 0,
    unreturned   bigint  not null default 0,
    due_at       timestamptz,
    -- Rises whenever there is news, so that news which arrives during a step is not lost with that step's end.
    wakes        integer not null default 0,
    failures     integer not null default 0,
    claimed_at   timestamptz not null default 'epoch',
    busy_until   timestamptz not null default 'epoch'
);
create index due_provider_payments on provider_payment (due_at) where due_at is not null;

-- "email" is the address that the buyer signs in with, if they do so by e-mail.
create table account (
    buyer_id text collate "C" primary key,
    email    text,
    language text
);
create index accounts_by_email on account (lower(email collate "C"));

-- The code and the link are worked out from the id, under a secret that the database does not have.
create table sign_in_request (
    id        uuid primary key,
    buyer_id  text collate "C" not null,
    email     text not null,
    language  text,
    -- Digests, of the mailbox that the address probably leads to and of who asked.
    mailbox   text collate "C" not null,
    caller    text collate "C" not null,
    at        timestamptz not null default clock_timestamp(),
    tries     integer not null default 0,
    used_with text
);
create index sign_ins_of_buyer on sign_in_request (buyer_id);
create index sign_ins_of_caller on sign_in_request (caller, at);
create index sign_ins_by_time on sign_in_request (at);

-- "key" says what it is about, so that nothing is mailed twice. "letter" has the facts, and is put into words when it is sent.
create table mail (
    id           bigint generated always as identity primary key,
    key          text collate "C" not null unique,
    buyer_id     text collate "C" not null,
    recipient    text    not null,
    language     text,
    kind         text    not null,
    urgent       boolean not null,
    letter       jsonb   not null,
    state        text    not null,
    at           timestamptz not null default clock_timestamp(),
    due_at       timestamptz not null default clock_timestamp(),
    useful_until timestamptz,
    attempts     integer not null default 0,
    failure      text
);
create index waiting_mail on mail (urgent desc, due_at) where state = 'WAITING';
create index mail_by_state on mail (state, id);
create index mail_by_recipient on mail (lower(recipient collate "C"), id);
create index mail_of_buyer on mail (buyer_id);
create index finished_mail on mail (due_at) where state <> 'WAITING';

-- How far something has read, or when it may next act, for all instances together.
create table bookmark (name text collate "C" primary key, position bigint not null);

-- Erasures that are under way.
create table erasure (
    buyer_id text collate "C" primary key,
    alias    text not null,
    actor    text not null,
    due_at   timestamptz not null
);

-- Makes buyers' ids from their e-mail addresses, and the digests under which they are blocked.
create table shop_key (only_row boolean primary key default true check (only_row), key text not null);
insert into shop_key (key) values (gen_random_uuid()::text || gen_random_uuid());

update blocked_buyer set digest = left(encode(sha256(
    convert_to((select key from shop_key), 'UTF8') || '\x00'::bytea || convert_to(buyer_id, 'UTF8')), 'hex'), 32);

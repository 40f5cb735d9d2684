-- Above every version of a deleted row of the same key, so that no counter, ETag or cached read of that one passes for the new.
create function first_version() returns bigint language sql
as $$ select (extract(epoch from clock_timestamp()) * 1000000)::bigint $$;

-- Shows several products as one thing. "options" is [{name, values}], in the merchant's order.
create table listing (
    key          text collate "C" primary key,
    id           text   not null,
    name         text   not null,
    description  text,
    pictures     jsonb  not null,
    options      jsonb  not null,
    edit_version bigint not null default first_version()
);

alter table product
    add column listing_key text collate "C" references listing,
    add column options     jsonb,
    add constraint options_need_a_listing check ((listing_key is null) = (options is null)),
    -- Deferred, so that one edit can swap the values of two products.
    add constraint one_product_per_variant unique (listing_key, options) deferrable initially deferred,
    alter column stock_version set default first_version(),
    alter column edit_version set default first_version();
create index listings_of_sale on product (sale_key, listing_key) where listing_key is not null;

alter table sale
    add column description text,
    add column hero_url    text,
    add column visibility  text not null default 'LISTED',
    alter column edit_version set default first_version();

-- One row. Not part of "shop", which every heartbeat writes and every checkout reads.
create table brand (
    only_row     boolean primary key default true check (only_row),
    details      json   not null,
    edit_version bigint not null default 1
);
insert into brand (details) values ('{}');

-- "name" is a digest of the upload and an extension. "needed_at" is when it was last uploaded, or seen in use.
create table picture (
    name      text collate "C" primary key,
    needed_at timestamptz not null default now()
);

create table picture_size (
    picture text collate "C" references picture on delete cascade,
    pixels  integer,
    bytes   bytea not null,
    primary key (picture, pixels)
);

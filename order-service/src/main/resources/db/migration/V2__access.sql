create table api_key (
    name_key   text collate "C" primary key,
    name       text        not null,
    digest     text        not null unique,
    scopes     text[]      not null,
    created_at timestamptz not null default now()
);

create table blocked_buyer (
    buyer_id text collate "C" primary key,
    digest   text        not null,
    reason   text        not null,
    actor    text        not null,
    at       timestamptz not null default now()
);
create index blocked_buyer_by_time on blocked_buyer (at, buyer_id);

create table operator_change (
    id      bigint generated always as identity primary key,
    at      timestamptz not null default clock_timestamp(),
    actor   text        not null,
    action  text        not null,
    subject text        not null,
    detail  text        not null
);

-- One row, which every change locks and renews. Random, so that a restored backup cannot repeat a version.
create table access_version (
    only_row boolean primary key default true check (only_row),
    version  uuid not null
);
insert into access_version (version) values (gen_random_uuid());

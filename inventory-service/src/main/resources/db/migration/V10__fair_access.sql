alter table sale
    add column presale_opens_at timestamptz,
    -- How often the members' opening has been taken back, so that another draw ranks behind the last.
    add column presale_round    integer not null default 0,
    add column challenge        boolean not null default false;

create index sale_by_presale on sale (presale_opens_at);

-- "key" is the code as it is compared. "batch" is a digest of the request that generated it.
create table presale_code (
    sale_key   text collate "C" references sale on delete cascade,
    key        text collate "C",
    id         bigint generated always as identity,
    code       text    not null,
    uses       integer not null,
    used       integer not null default 0,
    batch      text,
    created_at timestamptz not null default now(),
    primary key (sale_key, key),
    constraint never_overused check (used <= uses)
) with (fillfactor = 70);

-- Its condition holds for every row, for the same reason as that of place_changes.
create index codes_in_order on presale_code (sale_key, id) where id > 0;

-- A buyer who has redeemed a code. The buyer first, as in buyer_units.
create table member (
    buyer_id text collate "C",
    sale_key text collate "C" references sale on delete cascade,
    code_key text collate "C" not null,
    primary key (buyer_id, sale_key)
);

create table wrong_code (
    buyer_id text collate "C",
    sale_key text collate "C" references sale on delete cascade,
    tries    integer not null,
    since    timestamptz not null default now(),
    primary key (buyer_id, sale_key)
);

create index wrong_codes_by_time on wrong_code (since);

alter table place
    add column member       boolean not null default false,
    -- The state that a place which staff have removed would otherwise have.
    add column removed_from text,
    add column joined_at    timestamptz;

alter table place alter column joined_at set default now();

-- Makes room for members ahead of the public's draw, whose order stays as it was.
update place set rank = rank >> 13 where rank < 0;

create index entrants on place (sale_key, buyer_id) where quantity > 0;

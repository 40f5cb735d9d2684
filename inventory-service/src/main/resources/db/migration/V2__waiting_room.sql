alter table sale add column turn_seconds integer check (turn_seconds >= 1);

insert into movement_kind values
    ('TURN_STARTED', 0,  1, 0),
    ('TURN_ENDED',   0, -1, 0);

-- Ranks of those who join after the opening. Earlier ones draw a random negative rank.
create sequence arrival;

-- A buyer's one place in a sale. It changes only under its product's row lock, so it has no lock of its own.
create table place (
    sale_key       text collate "C",
    buyer_id       text collate "C",
    product_key    text collate "C" not null,
    quantity       integer not null,
    rank           bigint  not null,
    state          text    not null,
    version        integer not null default 1,
    -- The units of the turn, which may be fewer than were asked for.
    granted        integer,
    turn_ends_at   timestamptz,
    -- What remained of a turn that was given up for another product.
    turn_left      interval,
    reservation_id uuid,
    changed_xid    xid8    not null default pg_current_xact_id(),
    -- The buyer first, as in buyer_units.
    primary key (buyer_id, sale_key)
);
create index waiting_in_order on place (sale_key, product_key, rank) where state = 'WAITING';
create index open_turns on place (product_key, turn_ends_at) where state = 'ADMITTED';
-- Its condition holds for every row. It keeps the index to the queries that mean to read a whole sale.
create index place_changes on place (sale_key, changed_xid, buyer_id) where version > 0;

-- One row for each product that somebody has queued for, so that nothing has to scan the places or the catalogue.
create table line (
    sale_key    text collate "C",
    product_key text collate "C",
    -- Buyers whose first place in the sale was in this line.
    joined      integer not null,
    primary key (sale_key, product_key)
);

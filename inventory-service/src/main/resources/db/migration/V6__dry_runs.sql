-- Ends a transaction that must start again, where its commit is on its way already.
create function lost_race() returns boolean language plpgsql
as $$ begin raise serialization_failure using message = 'Another transaction changed what this one had read'; end $$;

-- "sale_key" is null for the run that follows a start. "seen_at" is when it was asked for, or last reported on.
create table dry_run (
    id         uuid primary key,
    sale_key   text collate "C",
    cause      text    not null,
    buyers     integer not null,
    claimed    boolean not null,
    state      text    not null default 'RUNNING',
    ordered    integer not null default 0,
    refused    integer not null default 0,
    seconds    double precision not null default 0,
    detail     text,
    started_at timestamptz not null default clock_timestamp(),
    seen_at    timestamptz not null default clock_timestamp()
);
create index dry_runs_of_sale on dry_run (sale_key, started_at, id);
create index running_dry_runs on dry_run (seen_at) where state = 'RUNNING';

create index sale_by_opening on sale (opens_at);

-- The schema of dry runs lasts while there is a row here.
create table dry_run_lease (run uuid primary key, until timestamptz not null);

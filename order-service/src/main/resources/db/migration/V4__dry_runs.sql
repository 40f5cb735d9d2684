-- The schema of dry runs lasts while there is a row here.
create table dry_run_lease (run uuid primary key, until timestamptz not null);

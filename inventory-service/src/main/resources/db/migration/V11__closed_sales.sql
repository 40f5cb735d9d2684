-- "since" is when the sale was first seen closed at this version. Its own "closes_at" may be set to any time in the past.
create table closed_sale (
    sale_key     text collate "C" primary key references sale on delete cascade,
    edit_version bigint      not null,
    since        timestamptz not null default now(),
    pruned       boolean     not null default false
);

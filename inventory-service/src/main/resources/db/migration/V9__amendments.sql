alter table sale add column ships boolean not null default false;

-- Each change to a confirmed hold is decided once. "refusal" is null for one that was made.
create table hold_amendment (id uuid primary key, refusal jsonb);

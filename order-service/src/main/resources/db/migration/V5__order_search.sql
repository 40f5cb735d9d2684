-- "before" has the values that "detail" replaced. The changes of an import are "part_of" its own entry.
alter table change_log add column before text, add column part_of bigint;
create index whole_changes on change_log (id) where part_of is null;
create index parts_of_changes on change_log (part_of, id) where part_of is not null;

-- Whether a refund put the units back on sale.
alter table orders add column restocked boolean;

create index shared_references on payment (reference) where shares_reference;
create index refused_references on refused_payment (reference);

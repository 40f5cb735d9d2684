-- The size of the parts that a buyer can make large, so that a query can stop at a number of bytes without reading them.
alter table orders add column bytes integer not null
    generated always as (octet_length(lines::text) + coalesce(octet_length(metadata::text), 0)) stored;

-- Moves a sequence up to the microseconds since 1970. A restore sets a sequence back, but not the clock, so an id that
-- somebody outside has seen is never given again.
create function skip_to_clock(ids regclass) returns bigint language sql
return setval(ids, greatest(nextval(ids), (extract(epoch from clock_timestamp()) * 1000000)::bigint));

-- When a service first started without this address. What waited then is kept.
alter table webhook_receiver add column gone_at timestamptz;

-- One that has been an hour behind was taken out of the settings before this upgrade.
update webhook_receiver set gone_at = now()
where (select at from order_event where id > last_event_id order by id limit 1)
    < (select at from order_event order by id desc limit 1) - interval '1 hour';

alter table webhook_delivery add foreign key (receiver) references webhook_receiver on update cascade on delete cascade;

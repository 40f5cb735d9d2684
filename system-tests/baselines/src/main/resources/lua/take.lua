-- Takes units if the counter covers them.
-- KEYS[1]  the counter
-- ARGV[1]  the quantity
-- Replies  1 when they were taken, 0 when too few are left
if tonumber(redis.call('GET', KEYS[1])) < tonumber(ARGV[1]) then
  return 0
end
redis.call('DECRBY', KEYS[1], ARGV[1])
return 1

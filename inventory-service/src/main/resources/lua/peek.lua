-- Reads stock counters.
-- KEYS     one counter for each product
-- Replies  for each key, its available units, or UNKNOWN when there is no counter
local replies = {}
for i, key in ipairs(KEYS) do
  replies[i] = redis.call('HGET', key, 'available') or 'UNKNOWN'
end
return replies

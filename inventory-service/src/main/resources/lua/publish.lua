-- Sets counters to what the ledger committed.
-- KEYS     one counter for each product
-- ARGV[1]  seconds for which a counter lives after it is set
-- ARGV[2..] for each key, its available units and the ledger's version, separated by a space
-- Replies  for each key: IN_STEP (it had that value), RESET (it had another, or none), NEWER (left alone)
local replies = {}
for i, key in ipairs(KEYS) do
  local available, version = string.match(ARGV[i + 1], '(%d+) (%d+)')
  local counter = redis.call('HMGET', key, 'available', 'version')
  if (tonumber(counter[2]) or 0) > tonumber(version) then
    replies[i] = 'NEWER'
  else
    redis.call('HSET', key, 'available', available, 'version', version)
    redis.call('EXPIRE', key, ARGV[1])
    replies[i] = counter[1] == available and 'IN_STEP' or 'RESET'
  end
end
return replies

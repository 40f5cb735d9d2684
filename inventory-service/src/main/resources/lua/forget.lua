-- Removes the counters of deleted products.
-- KEYS     one counter for each product
-- Replies  for each key: GONE
local replies = {}
for i, key in ipairs(KEYS) do
  redis.call('DEL', key)
  replies[i] = 'GONE'
end
return replies

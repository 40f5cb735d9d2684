-- Changes one line of a cart.
-- KEYS[1]  the cart: a hash of 'origin', 'version' and 'line:PRODUCT' quantities
-- KEYS[2]  its latest changes, each 'ID FINGERPRINT'. A change that is sent again is not made again.
-- ARGV     change id, fingerprint, new version, ADD or SET, product key, quantity (SET 0 removes the line),
--          most units in a line, most lines, seconds to keep the cart
-- Replies  CHANGED, REPEATED, KEY_REUSED, TOO_MANY_UNITS or TOO_MANY_LINES, followed by the cart's fields and values
local cart, changes = KEYS[1], KEYS[2]
local id, fingerprint, version, mode, line = ARGV[1], ARGV[2], ARGV[3], ARGV[4], 'line:' .. ARGV[5]
local quantity, max_units, max_lines, lifetime = tonumber(ARGV[6]), tonumber(ARGV[7]), tonumber(ARGV[8]), ARGV[9]
local CHANGES_KEPT, FIELDS_BESIDE_LINES = 200, 2

local function reply(word)
  return { word, unpack(redis.call('HGETALL', cart)) }
end

for _, change in ipairs(redis.call('LRANGE', changes, 0, -1)) do
  local earlier_id, earlier_fingerprint = string.match(change, '(%S+) (%S+)')
  if earlier_id == id then
    return reply(earlier_fingerprint == fingerprint and 'REPEATED' or 'KEY_REUSED')
  end
end

local had = tonumber(redis.call('HGET', cart, line)) or 0
if mode == 'ADD' then
  quantity = quantity + had
end
if quantity > max_units then
  return reply('TOO_MANY_UNITS')
end
if had == 0 and quantity > 0 and redis.call('HLEN', cart) - FIELDS_BESIDE_LINES >= max_lines then
  return reply('TOO_MANY_LINES')
end

-- The first write is one that a full Redis refuses, so that it refuses the whole change.
redis.call('HSETNX', cart, 'origin', version)
redis.call('HSET', cart, 'version', version)
if quantity == 0 then
  redis.call('HDEL', cart, line)
else
  redis.call('HSET', cart, line, quantity)
end
redis.call('LPUSH', changes, id .. ' ' .. fingerprint)
redis.call('LTRIM', changes, 0, CHANGES_KEPT - 1)
redis.call('EXPIRE', cart, lifetime)
redis.call('EXPIRE', changes, lifetime)
return reply('CHANGED')

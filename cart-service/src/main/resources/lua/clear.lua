-- Takes an order's units out of the cart, and leaves what was added since.
-- KEYS[1]  the cart
-- KEYS[2]  the latest orders that were taken out of it
-- ARGV     order id, origin of the ordered cart, new version, seconds to keep the cart, then product key, quantity, ...
-- Replies  CLEARED, REPEATED, or OTHER_CART when the ordered cart was lost or has expired
local cart, orders = KEYS[1], KEYS[2]
local order, origin, version, lifetime = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local ORDERS_KEPT = 200

if redis.call('HGET', cart, 'origin') ~= origin then
  return 'OTHER_CART'
end
if redis.call('LPOS', orders, order) then
  return 'REPEATED'
end

redis.call('HSET', cart, 'version', version)
for i = 5, #ARGV, 2 do
  local line = 'line:' .. ARGV[i]
  if redis.call('HINCRBY', cart, line, '-' .. ARGV[i + 1]) <= 0 then
    redis.call('HDEL', cart, line)
  end
end
redis.call('LPUSH', orders, order)
redis.call('LTRIM', orders, 0, ORDERS_KEPT - 1)
redis.call('EXPIRE', cart, lifetime)
redis.call('EXPIRE', orders, lifetime)
return 'CLEARED'

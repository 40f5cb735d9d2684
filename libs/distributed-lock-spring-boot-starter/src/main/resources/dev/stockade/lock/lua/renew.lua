--[[
  Starts a new lease, if the owner still holds every key.

  KEYS[1]    the owner's tombstone
  KEYS[2..]  the lock keys
  ARGV[1]    owner
  ARGV[2]    lease, in ms

  Replies    held
             lost
]]
local queues = read()
for _, queue in pairs(queues) do
  if not holds(queue) then
    return 'lost'
  end
end

for _, queue in pairs(queues) do
  queue.mine.lapses = now + tonumber(ARGV[2])
  replace(queue)
end
return 'held'

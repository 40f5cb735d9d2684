--[[
  Takes every key or none. An owner has one claim on a key, so running this twice changes nothing.

  KEYS[1]    the owner's tombstone
  KEYS[2..]  the lock keys
  ARGV[1]    owner
  ARGV[2]    write | read
  ARGV[3]    which earlier waiters go first: all | firm | none
  ARGV[4]    lease, in ms
  ARGV[5]    if refused, how long to keep a place in the queue, in ms; 0 takes no place

  Replies    acquired
             busy       somebody holds a key, or is ahead in the queue for one
             crowded    busy, and a queue is full
             abandoned  the owner has given up, and this request arrived late
]]
local mode, yieldsTo, lease, place = ARGV[2], ARGV[3], tonumber(ARGV[4]), tonumber(ARGV[5])
local MAX_WAITERS = 256
-- A free lock goes to whoever asks first, which saves a hand-over, until somebody has waited this long.
local PATIENCE_MS = 5

local queues, abandoned = read()
if abandoned then
  return 'abandoned'
end

local busy, crowded = false, false
for _, queue in pairs(queues) do
  if not holds(queue) then
    local ahead, waiters = true, 0
    for _, claim in ipairs(queue.claims) do
      if claim == queue.mine then
        ahead = false
      elseif claim.state == 'holds' then
        busy = busy or conflict(mode, claim.mode)
      else
        waiters = waiters + 1
        local goesFirst = ahead and (yieldsTo == 'all' or (yieldsTo == 'firm' and claim.firm <= now))
        busy = busy or (goesFirst and conflict(mode, claim.mode))
      end
    end
    crowded = crowded or (not queue.mine and waiters >= MAX_WAITERS)
  end
end

if busy and place == 0 then
  return 'busy'
elseif busy and crowded then
  return 'crowded'
end

for _, queue in pairs(queues) do
  local claim = queue.mine
  if not claim then
    claim = {owner = owner, mode = mode, firm = yieldsTo == 'all' and now or now + PATIENCE_MS}
    queue.claims[#queue.claims + 1] = claim
  end
  claim.state = busy and 'waits' or 'holds'
  claim.lapses = now + (busy and place or lease)
  write(queue)
end
return busy and 'busy' or 'acquired'

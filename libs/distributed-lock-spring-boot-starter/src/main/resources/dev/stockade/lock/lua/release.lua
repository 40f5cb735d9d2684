--[[
  Removes the owner's claims, held or waiting, and wakes those whose turn it now is.

  KEYS[1]    the owner's tombstone
  KEYS[2..]  the lock keys
  ARGV[1]    owner, which is "process/number"
  ARGV[2]    what goes before a process's id to name its wake-up channel
  ARGV[3]    how long a tombstone refuses this owner's late requests, in ms; 0 leaves none

  Replies    released
             lost      the owner did not hold every key
]]
if ARGV[3] ~= '0' then
  -- Out of memory this fails, and so does a late request.
  redis.pcall('SET', KEYS[1], '', 'PX', ARGV[3])
end

local woken = {}

local function wakeNext(queue)
  local taken
  for _, claim in ipairs(queue.claims) do
    if claim.state == 'holds' then
      taken = claim.mode
    end
  end
  for _, claim in ipairs(queue.claims) do
    if claim.state == 'waits' then
      if taken and conflict(taken, claim.mode) then
        return
      end
      taken = claim.mode
      if not woken[claim.owner] then
        woken[claim.owner] = true
        -- Waiters also poll, so a user who may not publish is only slower.
        redis.pcall('PUBLISH', ARGV[2] .. string.match(claim.owner, '^[^/]*'), claim.owner)
      end
    end
  end
end

local reply = 'released'
for _, queue in pairs((read())) do
  if not holds(queue) then
    reply = 'lost'
  end
  if queue.mine then
    for i, claim in ipairs(queue.claims) do
      if claim == queue.mine then
        table.remove(queue.claims, i)
        break
      end
    end
    replace(queue)
    wakeNext(queue)
  end
end
return reply

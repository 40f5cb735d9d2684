--[[
  Starts a new lease, if the owner still holds every key.

  KEYS[1]    the owner's tombstone
  KEYS[2..]  the lock keys
  ARGV[1]    owner
  ARGV[2]    lease, in ms

  Replies    held
             lost
]]
local lines = read()
for _, line in pairs(lines) do
  if not holds(line) then
    return 'lost'
  end
end

for _, line in pairs(lines) do
  line.mine.lapses = now + tonumber(ARGV[2])
  replace(line)
end
return 'held'

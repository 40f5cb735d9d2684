--[[
  Issues a fencing token: Redis's clock in microseconds, or one more than the last token if that is higher.
  The clock keeps tokens rising when the counter is lost; the counter, when the clock steps back.

  KEYS[1]  the last token of this lock name
  ARGV[1]  the highest token that the caller's process has seen
  ARGV[2]  how long to remember the token, in ms

  Replies  the token, in decimal. Lua's numbers hold it exactly until the year 2255.
]]
local time = redis.call('TIME')
local last = math.max(tonumber(redis.call('GET', KEYS[1]) or 0), tonumber(ARGV[1]))
local token = string.format('%.0f', math.max(time[1] * 1000000 + time[2], last + 1))
redis.call('SET', KEYS[1], token, 'PX', ARGV[2])
return token

-- Deducts as many claims as each counter covers, in the order given.
-- KEYS     one counter for each product
-- ARGV[1]  this attempt's id. Sent again, the attempt gets the same replies and deducts nothing more.
-- ARGV[2..] for each key, its claims' quantities, separated by spaces
-- Replies  for each key, one word a claim, separated by spaces: TAKEN, or SHORT (too few, or no counter)
local attempt = ARGV[1]
local replies = {}
for i, key in ipairs(KEYS) do
  local counter = redis.call('HMGET', key, 'available', 'attempt', 'before')
  local resent = counter[2] == attempt
  local before = resent and counter[3] or counter[1]
  local left = tonumber(before) or 0
  local words = {}
  for claim in string.gmatch(ARGV[i + 1], '%d+') do
    local quantity = tonumber(claim)
    if quantity <= left then
      left = left - quantity
      words[#words + 1] = 'TAKEN'
    else
      words[#words + 1] = 'SHORT'
    end
  end
  if before and not resent then
    redis.call('HSET', key, 'available', string.format('%d', left), 'attempt', attempt, 'before', before)
  end
  replies[i] = table.concat(words, ' ')
end
return replies

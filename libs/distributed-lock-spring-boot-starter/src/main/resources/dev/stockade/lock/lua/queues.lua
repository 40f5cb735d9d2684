--[[
  Put in front of acquire, renew and release: how they read and write lock keys.

  A lock key holds a queue of claims in order of arrival, separated by spaces:

      owner,mode,state,firm,lapses

  mode    write | read
  state   holds | waits
  firm    from when nobody may overtake this waiter (Redis's clock, in ms)
  lapses  when the claim ends unless its owner renews it

  The key expires with its last claim. Keys that were taken together hold the same text, so each
  distinct text is parsed and rewritten once, however many keys a request has.
]]
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local owner = ARGV[1]

local function parse(text)
  local queue = {keys = {}, claims = {}}
  for who, mode, state, firm, lapses in string.gmatch(text, '([^ ,]+),(%a+),(%a+),(%d+),(%d+)') do
    lapses = tonumber(lapses)
    if lapses > now then
      local claim = {owner = who, mode = mode, state = state, firm = tonumber(firm), lapses = lapses}
      queue.claims[#queue.claims + 1] = claim
      if who == owner then
        queue.mine = claim
      end
    end
  end
  return queue
end

-- The queues of KEYS[2..], and whether KEYS[1] marks this owner as having given up.
local function read()
  local texts = redis.call('MGET', unpack(KEYS))
  local queues = {}
  for i = 2, #KEYS do
    local text = texts[i] or ''
    local queue = queues[text]
    if not queue then
      queue = parse(text)
      queues[text] = queue
    end
    queue.keys[#queue.keys + 1] = KEYS[i]
  end
  return queues, texts[1]
end

local function write(queue)
  local texts, last = {}, now
  for i, claim in ipairs(queue.claims) do
    texts[i] = string.format('%s,%s,%s,%d,%d', claim.owner, claim.mode, claim.state, claim.firm, claim.lapses)
    last = math.max(last, claim.lapses)
  end
  local text, ttl = table.concat(texts, ' '), string.format('%d', last - now)
  for _, key in ipairs(queue.keys) do
    redis.call('SET', key, text, 'PX', ttl)
  end
end

-- A Redis that is out of memory refuses a script's SET only until the script's first write.
-- Deleting first lets holders renew and release there, while new requests are refused.
local function replace(queue)
  redis.call('DEL', unpack(queue.keys))
  if #queue.claims > 0 then
    write(queue)
  end
end

local function conflict(one, other)
  return one == 'write' or other == 'write'
end

local function holds(queue)
  return queue.mine and queue.mine.state == 'holds'
end

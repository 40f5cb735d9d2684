--[[
  Put in front of acquire, renew and release: how they read and write lock keys.

  A lock key holds a line of claims in order of arrival, separated by spaces:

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
  local line = {keys = {}, claims = {}}
  for who, mode, state, firm, lapses in string.gmatch(text, '([^ ,]+),(%a+),(%a+),(%d+),(%d+)') do
    lapses = tonumber(lapses)
    if lapses > now then
      local claim = {owner = who, mode = mode, state = state, firm = tonumber(firm), lapses = lapses}
      line.claims[#line.claims + 1] = claim
      if who == owner then
        line.mine = claim
      end
    end
  end
  return line
end

-- The lines of KEYS[2..], and whether KEYS[1] marks this owner as having given up.
local function read()
  local texts = redis.call('MGET', unpack(KEYS))
  local lines = {}
  for i = 2, #KEYS do
    local text = texts[i] or ''
    local line = lines[text]
    if not line then
      line = parse(text)
      lines[text] = line
    end
    line.keys[#line.keys + 1] = KEYS[i]
  end
  return lines, texts[1]
end

local function write(line)
  local texts, last = {}, now
  for i, claim in ipairs(line.claims) do
    texts[i] = string.format('%s,%s,%s,%d,%d', claim.owner, claim.mode, claim.state, claim.firm, claim.lapses)
    last = math.max(last, claim.lapses)
  end
  local text, ttl = table.concat(texts, ' '), string.format('%d', last - now)
  for _, key in ipairs(line.keys) do
    redis.call('SET', key, text, 'PX', ttl)
  end
end

-- A Redis that is out of memory refuses a script's SET only until the script's first write.
-- Deleting first lets holders renew and release there, while new requests are refused.
local function replace(line)
  redis.call('DEL', unpack(line.keys))
  if #line.claims > 0 then
    write(line)
  end
end

local function conflict(one, other)
  return one == 'write' or other == 'write'
end

local function holds(line)
  return line.mine and line.mine.state == 'holds'
end

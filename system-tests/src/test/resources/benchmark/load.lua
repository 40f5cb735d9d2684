-- Drives wrk, with one thread. Every request that is sent is awaited, so the counts can be checked against the ledger.
-- args[1]  a file of requests, sent in turn: the method and path, a tab, and the body
-- args[2]  a file of tokens, used in turn, each perhaps with a tab and a pass; empty for none
-- args[3]  how many tokens to skip
-- args[4]  a prefix that makes this run's idempotency keys new
-- args[5]  stop sending after this many seconds,
-- args[6]  or after this many requests,
-- args[7]  or within a second of this file's appearing
-- Prints   one line of JSON, and only if every request was answered
local ffi = require('ffi')
ffi.cdef('typedef struct { long seconds; long micros; } moment; int gettimeofday(moment *, void *);')
local moment = ffi.new('moment')

local function now()
  ffi.C.gettimeofday(moment, nil)
  return tonumber(moment.seconds) + tonumber(moment.micros) / 1e6
end

local heads, tails, credentials = {}, {}, {}
local skipped, prefix, seconds, most, stop_file
local sent, answered, statuses, by_second = 0, 0, {}, {}
local inspected, start, cpu_at_start, stopped

function init(args)
  local headers = ''
  for name, value in pairs(wrk.headers) do
    headers = headers .. name .. ': ' .. value .. '\r\n'
  end
  for line in io.lines(args[1]) do
    local target, body = line:match('(.-)\t(.*)')
    heads[#heads + 1] = target .. ' HTTP/1.1\r\n' .. headers
    tails[#tails + 1] = '\r\nContent-Length: ' .. #body .. '\r\n\r\n' .. body
  end
  for token in io.lines(args[2]) do
    credentials[#credentials + 1] = 'Authorization: Bearer ' .. token:gsub('\t', '\r\nStockade-Pass: ') .. '\r\n'
  end
  credentials[1] = credentials[1] or ''
  skipped, prefix, stop_file = tonumber(args[3]), 'Idempotency-Key: ' .. args[4] .. '-', args[7]
  seconds, most = tonumber(args[5]), tonumber(args[6])
end

function request()
  if not inspected then
    inspected = true -- wrk asks for one request to inspect, and does not send it.
    return wrk.format()
  end
  if stopped or sent == most then
    return '' -- Leaves the connection waiting.
  end
  if not start then
    start, cpu_at_start = now(), os.clock()
  end
  local turn, credential = sent % #heads + 1, credentials[(skipped + sent) % #credentials + 1]
  sent = sent + 1
  return heads[turn] .. credential .. prefix .. sent .. tails[turn]
end

local function finish(elapsed)
  local counts = {}
  for status, count in pairs(statuses) do
    counts[#counts + 1] = string.format('"%d":%d', status, count)
  end
  print(string.format('{"seconds":%f,"cpuSeconds":%f,"statuses":{%s},"bySecond":[%s]}',
    elapsed, os.clock() - cpu_at_start, table.concat(counts, ','), table.concat(by_second, ',')))
  os.exit(0)
end

function response(status)
  local elapsed = now() - start
  while #by_second <= elapsed do
    by_second[#by_second + 1] = 0
    stopped = stopped or io.open(stop_file) ~= nil
  end
  if status < 500 then
    by_second[#by_second] = by_second[#by_second] + 1
  end
  answered, statuses[status] = answered + 1, (statuses[status] or 0) + 1
  stopped = stopped or elapsed >= seconds
  if answered == sent and (stopped or sent == most) then
    finish(elapsed)
  end
end

-- Compare-and-set for a batch of tables: a deadline, then the six fields of each `Commit`.
-- Its `record` comes as the place in KEYS of the table's queue, or as 0.
-- Versions stay strings, because Lua would print such large numbers rounded.
-- Returns place, version and state for each commit that lost.
local versions, states, timers, unwritten = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local conflicts = {}

-- After a stall, the players have been told that these moves did not count.
local time = redis.call("TIME")
if time[1] * 1000 + time[2] / 1000 > tonumber(ARGV[1]) then
  return redis.error_reply("LATE the batch is past its deadline")
end

for first = 2, #ARGV, 6 do
  local code, expected, version, state, due, record = unpack(ARGV, first, first + 5)
  local current = redis.call("HGET", versions, code)
  if current ~= expected then
    current = string.match(current or "", "^%d+$") or "0"
  end
  if current == expected then
    redis.call("HSET", states, code, state)
    redis.call("HSET", versions, code, version)
    if due == "" then
      redis.call("ZREM", timers, code)
    else
      redis.call("ZADD", timers, due, code)
    end
    if record ~= "0" then
      redis.call("RPUSH", KEYS[tonumber(record)], state)
      redis.call("SADD", unwritten, code)
    end
  else
    conflicts[#conflicts + 1] = { (first - 2) / 6, current, redis.call("HGET", states, code) or "" }
  end
end

return conflicts

-- Compare-and-set for a batch of tables, six arguments each. Versions stay strings, because Lua
-- would print such large numbers rounded. Returns place, version and state for each that lost.
local versions, states, timers, unwritten = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local conflicts = {}

for first = 1, #ARGV, 6 do
  local code, expected, version, state, due, record = unpack(ARGV, first, first + 5)
  local current = redis.call("HGET", versions, code) or "0"
  if current == expected then
    redis.call("HSET", states, code, state)
    redis.call("HSET", versions, code, version)
    if due == "" then
      redis.call("ZREM", timers, code)
    else
      redis.call("ZADD", timers, due, code)
    end
    if record == "1" then
      redis.call("RPUSH", unwritten .. ":" .. code, state)
      redis.call("SADD", unwritten, code)
    end
  else
    conflicts[#conflicts + 1] = { (first - 1) / 6, current, redis.call("HGET", states, code) or "" }
  end
end

return conflicts

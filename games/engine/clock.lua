-- The time that all servers share, in milliseconds: Redis's own, except that it never steps back.
-- After Redis's clock is set back, the shared time goes on from where it was, `ahead` of Redis's.
-- ARGV[1] is the shared time as the caller has it, or 0. Returns Redis's time, and `ahead`.
local STEP_BACK = 1000 -- Less than this may be only drift, or a slow answer.
local STEP_FORWARD = 5000 -- Several missed heartbeats.

local time = redis.call("TIME")
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local kept = redis.call("HMGET", KEYS[1], "ahead", "latest")
local ahead = tonumber(kept[1]) or 0
local latest = math.max(tonumber(kept[2]) or 0, tonumber(ARGV[1]))

-- A step forward may undo a step back, so it uses up `ahead` first.
if now + ahead < latest - STEP_BACK or now + ahead > latest + STEP_FORWARD then
  ahead = math.max(0, latest - now)
end
redis.call("HSET", KEYS[1], "ahead", ahead, "latest", now + ahead)

return { now, ahead }

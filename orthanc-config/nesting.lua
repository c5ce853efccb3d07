-- Orthanc 1.10 copies a file's or a query's tags onto Lua's stack without asking for room, so sequences nested about
-- 20 deep write past the stack's end and crash it. Room is made here as Orthanc looks a filter up, just before it
-- copies. Load this after the filters.

-- Four for each level, for more levels than Orthanc's parser survives.
local SLOTS = 80000
local GARBAGE_KB = 20000

local filters = {}
for _, name in ipairs({ 'ReceivedInstanceFilter', 'IncomingWorklistRequestFilter' }) do
  filters[name], _G[name] = _G[name], nil
end

-- The collector takes unused room back, so it must never run between the lookup and the copy.
collectgarbage('stop')

setmetatable(_G, {
  __index = function(_, name)
    if filters[name] then
      if collectgarbage('count') > GARBAGE_KB then
        collectgarbage('collect')
      end
      table.unpack({}, 1, SLOTS)
    end
    return filters[name]
  end,
})

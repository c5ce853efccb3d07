-- MariaDB stops on a full disk, and with it all reading and reporting. So images are refused a little earlier, and
-- their cart keeps them. keep-displaced.lua calls this for each file.

local askedAt, hasRoom = 0, true

function DemandRoomOnDisk()
  if os.time() ~= askedAt then
    local configuration = GetOrthancConfiguration()
    local folder = "'" .. string.gsub(configuration.StorageDirectory, "'", "'\\''") .. "'"
    local answer = io.popen("stat --file-system --format='%a %S' " .. folder)
    local blocks, blockBytes = answer:read('*n', '*n')
    answer:close()
    askedAt, hasRoom = os.time(), blocks * blockBytes >= configuration.DiskReserveMB * 1e6
  end
  assert(hasRoom, 'The disk is nearly full')
end

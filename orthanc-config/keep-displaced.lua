-- Orthanc has one place for each combination of patient id and UIDs, and either discards a second file or overwrites
-- the first. Two sites may send the same ones, and a cart may resend with other content. So we let it overwrite, and
-- first keep the file that is about to be displaced as an attachment of an empty "carrier" instance, with a note of
-- who sent it. The other half of this is api/src/adapters/orthanc/originals.ts.

local USER_SLOT = '/1024'
local STORE_SECONDS = 30
local WAIT_SECONDS = 4

-- What each place held when a file was last let through to it. Two generations, so that old entries fall away.
local recent, older, recentSince = {}, {}, os.time()

local function getJson(path)
  return ParseJson(assert(RestApiGet(path)))
end

-- Coarser than Orthanc's own comparison, so that a doubt keeps a file needlessly rather than losing it.
local function plain(patientId)
  return (string.gsub(patientId or '', '[^%w]', ''))
end

local function placeOf(patientId, sopInstanceUid)
  return plain(patientId) .. ' ' .. sopInstanceUid
end

-- A place that is emptied again would look as if its first file were still being written.
local function forgetEmpty(place)
  for _, generation in ipairs({ recent, older }) do
    if generation[place] == '' then
      generation[place] = nil
    end
  end
end

local function keep(instanceId, fileUuid)
  local path = '/instances/' .. instanceId
  local note = getJson(path .. '/metadata?expand')
  note.StoreKey = instanceId .. '/' .. fileUuid
  local request = {
    Force = true,
    Tags = { PatientID = fileUuid, StudyInstanceUID = '2.25.1', SeriesInstanceUID = '2.25.2', SOPInstanceUID = '2.25.3' },
  }
  local carrier = ParseJson(assert(RestApiPost('/tools/create-dicom', DumpJson(request, true)))).Path
  assert(RestApiPut(carrier .. '/attachments' .. USER_SLOT, assert(RestApiGet(path .. '/file'))))
  -- Last, since this is the change that the API waits for.
  assert(RestApiPut(carrier .. '/metadata' .. USER_SLOT, DumpJson(note, true)))
end

local function occupantsOf(tags)
  local occupants, held = {}, ''
  for _, found in ipairs(ParseJson(assert(RestApiPost('/tools/lookup', tags.SOPInstanceUID)))) do
    local isInstance = found.Type == 'Instance'
    if isInstance and plain(getJson(found.Path .. '/patient').MainDicomTags.PatientID) == plain(tags.PatientID) then
      local fileUuid = getJson(found.Path).FileUuid
      table.insert(occupants, { id = found.ID, fileUuid = fileUuid })
      held = held .. fileUuid
    end
  end
  return occupants, held
end

-- An error here refuses the file, so its sender keeps it and tries again.
function ReceivedInstanceFilter(tags, origin)
  local isCarrier = origin.RequestOrigin ~= 'DicomProtocol' and tags.SOPInstanceUID == '2.25.3'
  -- The filter has a Lua state of its own, so the API tells it of a deletion by a note that is never stored.
  if isCarrier and tags.ReferencedSOPInstanceUID then
    forgetEmpty(placeOf(tags.PatientID, tags.ReferencedSOPInstanceUID))
    return false
  end
  if isCarrier or not tags.SOPInstanceUID then
    return true
  end
  -- A gateway has no database to keep room for, and does not load disk-reserve.lua.
  if DemandRoomOnDisk and origin.RequestOrigin == 'DicomProtocol' then
    DemandRoomOnDisk()
  end
  local age = os.time() - recentSince
  if age > STORE_SECONDS then
    recent, older, recentSince = {}, age > 2 * STORE_SECONDS and {} or recent, os.time()
  end

  local place = placeOf(tags.PatientID, tags.SOPInstanceUID)
  local occupants, held = occupantsOf(tags)
  -- If nothing has changed since a file was last let through, that one is still being written and cannot be kept yet.
  local patience = os.time() + WAIT_SECONDS
  while (recent[place] or older[place]) == held do
    assert(os.time() < patience, 'A file with the same UIDs is being stored at this moment')
    os.execute('sleep 0.02')
    occupants, held = occupantsOf(tags)
  end

  for _, occupant in ipairs(occupants) do
    keep(occupant.id, occupant.fileUuid)
  end
  recent[place] = held
  return true
end

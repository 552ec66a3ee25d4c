import { DATABASE_DISK, folderDisk } from '@/server/adapters/store/data-disk'
import { systemClock } from '@/server/engine/clock'
import type { SettingsStore } from '@/server/engine/connections'
import { DISK_IS_FULL, Room } from '@/server/engine/room'
import type { DataFolder } from './data-folder'
import { log } from './log'
import { describeFault } from './log-faults'

/** Watches the disk that the database is on, and logs when it fills and when it has room again. */
export function openRoom(folder: DataFolder): Room {
  const disk = process.env.DATABASE_URL?.trim() ? DATABASE_DISK : folderDisk(folder.path)
  return new Room(disk, systemClock)
    .on('full', (cause) => log.error({ cause: cause && describeFault(cause).message }, DISK_IS_FULL))
    .on('free', () => log.warn('The disk has room again, and runs go on.'))
}

/** Rejects unless the database takes a write. A replica, or a full disk, would pass a read. */
export async function checkDatabase(settings: SettingsStore, room: Room): Promise<void> {
  room.refuseIfFull()
  await settings.set('checked-at', String(Date.now())).catch((error) => {
    room.notice(error)
    throw error
  })
}

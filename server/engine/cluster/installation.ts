/**
 * What Temporal knows a database by. Another installation in the same namespace, or a restored copy of this one, so
 * never takes its jobs or its wakes: a worker that found no such run would end its workflow.
 */
import { randomBytes } from 'node:crypto'
import { required } from '@/server/core/run/lookup'
import type { SettingsStore } from '../connections'

const KEY = 'installation'

const newId = () => randomBytes(6).toString('hex')

/** The first process to ask makes it. */
export async function installationId(settings: SettingsStore): Promise<string> {
  await settings.replace(KEY, undefined, newId())
  return required(await settings.get(KEY), 'installation')
}

export function becomeNewInstallation(settings: SettingsStore): Promise<void> {
  return settings.set(KEY, newId())
}

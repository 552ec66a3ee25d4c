import { TreelineError } from '@/server/core/treeline-error'
import { peerDependencies } from '../../package.json'

/** Temporal's packages are large, and are installed only by those who run a cluster. */
export async function loadTemporal<Module>(load: () => Promise<Module>): Promise<Module> {
  try {
    return await load()
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw error
    const packages = Object.entries(peerDependencies).map((entry) => entry.join('@'))
    const advice = `Install them beside Treeline, with -g if that is global:\n  npm install ${packages.join(' ')}`
    throw new TreelineError('unavailable', `A cluster needs Temporal’s packages. ${advice}`)
  }
}

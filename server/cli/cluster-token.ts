import { TreelineError } from '@/server/core/treeline-error'

/** A token that a server made for itself would sign the owner in to that server alone. */
export function clusterToken(env: NodeJS.Dict<string>): string {
  const token = env.TREELINE_TOKEN?.trim()
  if (token) return token
  const advice = 'Give every server the same one. To make one: openssl rand -hex 24'
  throw new TreelineError('bad-input', `A cluster's server needs TREELINE_TOKEN, the owner's token. ${advice}`)
}

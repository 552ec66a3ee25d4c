import { once } from 'node:events'
import { procedure, router } from './trpc'

export const healthRouter = router({
  cluster: procedure('read')
    .meta({ route: 'GET /cluster' })
    .query(({ ctx }) => ctx.clusterStatus()),

  /** Says how things stand, and again whenever that changes. */
  watch: procedure('read').subscription(async function* ({ ctx: { room }, signal }) {
    while (!signal?.aborted) {
      const diskIsFull = room.isFull
      yield { diskIsFull }
      if (room.isFull === diskIsFull) await once(room, diskIsFull ? 'free' : 'full', { signal }).catch(() => {})
    }
  }),
})

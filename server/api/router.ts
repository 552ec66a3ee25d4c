import { accountRouter, tokensRouter } from './account-router'
import { connectionsRouter } from './connections-router'
import { escalationsRouter } from './escalations-router'
import { evalCasesRouter } from './eval-cases-router'
import { evalsRouter } from './evals-router'
import { healthRouter } from './health-router'
import { overviewRouter } from './overview-router'
import { activityRouter, linksRouter, peopleRouter } from './people-router'
import { retentionRouter } from './retention-router'
import { runsRouter } from './runs-router'
import { toolsRouter } from './tools-router'
import { treesRouter } from './trees-router'
import { router } from './trpc'
import { webhookRouter } from './webhook-router'

export const appRouter = router({
  trees: treesRouter,
  runs: runsRouter,
  escalations: escalationsRouter,
  evals: evalsRouter,
  cases: evalCasesRouter,
  overview: overviewRouter,
  health: healthRouter,
  retention: retentionRouter,
  webhook: webhookRouter,
  connections: connectionsRouter,
  tools: toolsRouter,
  account: accountRouter,
  tokens: tokensRouter,
  people: peopleRouter,
  links: linksRouter,
  activity: activityRouter,
})

export type AppRouter = typeof appRouter

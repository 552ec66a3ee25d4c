import type { EventOf } from '@/server/core/run/events'

const MOST_NAMES = 8

export function describeCrash({ node, by }: EventOf<'node.crashed'>): string {
  return by ? `${node} crashed: ${by} pressed Crash` : `${node} crashed`
}

/** Who stopped, who gave up and who was restarted, each in the order in which it happened. */
export function CrashOutcome({ crash }: { crash: EventOf<'node.crashed'> }) {
  const { stopped, gaveUp, started, restartedBy } = crash
  const facts = [
    stopped.length > 0 && { label: 'Stopped', names: stopped },
    gaveUp.length > 0 && { label: 'Gave up', names: gaveUp },
    started.length > 0 && { label: `Restarted by ${restartedBy}`, names: started },
  ]
  return (
    <ul className="wrap-anywhere flex flex-wrap gap-x-4 text-muted text-xs leading-5">
      {facts.map(
        (fact) =>
          fact && (
            <li key={fact.label}>
              {fact.label}: <span className="font-medium text-ink">{listNames(fact.names)}</span>
            </li>
          ),
      )}
      {started.length === 0 && <li>Nothing was restarted</li>}
    </ul>
  )
}

function listNames(names: readonly string[]): string {
  const more = names.length - MOST_NAMES
  return names.slice(0, MOST_NAMES).join(', ') + (more > 0 ? ` and ${more} more` : '')
}

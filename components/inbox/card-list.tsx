'use client'

import { useRef } from 'react'
import { Kbd } from '../ui/kbd'
import { EscalationCard } from './escalation-card'
import { RunLink } from './run-link'
import type { InboxItem } from './use-inbox'
import { TRIAGE_KEYS, useTriage } from './use-triage'

export function CardList({ items }: { items: InboxItem[] }) {
  const list = useRef<HTMLDivElement>(null)
  return (
    <div ref={list} {...useTriage(list)} className="grid grid-cols-1 gap-4">
      <p className="flex flex-wrap gap-x-4 gap-y-1 text-muted text-xs pointer-coarse:hidden max-sm:hidden">
        {Object.entries({ 'j k': 'Choose a card', ...TRIAGE_KEYS }).map(([keys, title]) => (
          <span key={keys} className="flex items-center gap-1.5">
            <Kbd shortcut={keys} />
            {title}
          </span>
        ))}
      </p>
      {items.map((item) => (
        <EscalationCard
          key={item.id}
          escalation={item}
          isRehearsal={item.run.rehearsal}
          origin={<RunLink {...item} />}
          className="scroll-my-4 focus-within:border-accent"
        />
      ))}
    </div>
  )
}

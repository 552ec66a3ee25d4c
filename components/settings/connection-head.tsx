import { Pencil, Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { IconButton } from '../ui/button'

interface ConnectionHeadProps {
  name: string
  badges: ReactNode
  facts: string
  /** Absent for a connection that is nobody's to change. `readOnly` is why it cannot be changed here. */
  changes?: { readOnly?: string; onEdit(): void; onRemove(): void }
  /** Its other controls. */
  children?: ReactNode
}

export function ConnectionHead({ name, badges, facts, changes, children }: ConnectionHeadProps) {
  return (
    <div className="flex items-start gap-1">
      <div className="min-w-0 grow">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <h3 className="truncate font-semibold">{name}</h3>
          {badges}
        </div>
        <p className="wrap-anywhere mt-1 text-muted text-xs">{facts}</p>
      </div>
      {children}
      {changes && (
        <>
          <IconButton icon={Pencil} label={`Edit ${name}`} disabledReason={changes.readOnly} onClick={changes.onEdit} />
          <IconButton
            icon={Trash2}
            label={`Remove ${name}`}
            disabledReason={changes.readOnly}
            onClick={changes.onRemove}
          />
        </>
      )}
    </div>
  )
}

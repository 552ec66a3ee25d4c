import type { ReactNode } from 'react'

export function Rows({ label, children }: { label: string; children: ReactNode }) {
  return (
    <ul aria-label={label} className="divide-y rounded-lg border shadow-card">
      {children}
    </ul>
  )
}

/** `children` are its controls. */
export function Row({ title, facts, children }: { title: ReactNode; facts: ReactNode; children?: ReactNode }) {
  return (
    <li className="flex items-center gap-2 py-2.5 pr-3 pl-4">
      <div className="wrap-anywhere min-w-0 grow">
        <p className="flex flex-wrap items-center gap-x-2 font-medium">{title}</p>
        <p className="text-muted text-xs">{facts}</p>
      </div>
      {children}
    </li>
  )
}

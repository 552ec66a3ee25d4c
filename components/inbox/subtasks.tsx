import { Plus, Trash2 } from 'lucide-react'
import { type ReactNode, useId } from 'react'
import type { Subtask } from '@/server/core/run/subtask'
import { Button, IconButton } from '../ui/button'
import { byPlace, CappedList } from '../ui/capped-list'
import { Field } from '../ui/field'
import { Input } from '../ui/input'
import { PlainText } from '../ui/plain-text'
import { Textarea } from '../ui/textarea'

const DETAILS = [
  ['inputs', 'Inputs'],
  ['constraints', 'Constraints'],
  ['expect', 'Expected'],
] as const

const SHOWN = { first: 25, last: 5 }

export const isLongPlan = (subtasks: Subtask[]) => subtasks.length > SHOWN.first + SHOWN.last
export const firstIncomplete = (subtasks: Subtask[]) => subtasks.findIndex(({ to, task }) => !to.trim() || !task.trim())

export function SubtaskList({ subtasks }: { subtasks: Subtask[] }) {
  return (
    <Numbered subtasks={subtasks}>
      {(subtask) => (
        <div>
          <p className="flex flex-wrap items-baseline gap-x-2">
            <span className="font-medium">{subtask.to}</span>
            <Links {...subtask} />
          </p>
          <PlainText text={subtask.task} />
          {DETAILS.map(
            ([key, label]) =>
              subtask[key] && (
                <PlainText key={key} text={`${label}: ${subtask[key]}`} className="mt-0.5 text-muted text-xs" />
              ),
          )}
        </div>
      )}
    </Numbered>
  )
}

export function SubtaskEditor({ subtasks, onChange }: { subtasks: Subtask[]; onChange(subtasks: Subtask[]): void }) {
  const childrenId = useId()
  const change = (index: number, part: Partial<Subtask>) =>
    onChange(subtasks.map((subtask, place) => (place === index ? { ...subtask, ...part } : subtask)))
  return (
    <div className="grid grid-cols-1 gap-2">
      <datalist id={childrenId}>
        {Array.from(new Set(subtasks.map(({ to }) => to)), (name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <Numbered subtasks={subtasks} reveal={firstIncomplete(subtasks)}>
        {(subtask, index) => (
          <>
            <div className="-mt-1 flex items-center gap-2">
              <Input
                aria-label="Child"
                placeholder="Child"
                list={childrenId}
                spellCheck={false}
                className="max-w-28 sm:max-w-44 font-medium"
                value={subtask.to}
                onChange={(event) => change(index, { to: event.target.value })}
              />
              <Links {...subtask} />
              <IconButton
                icon={Trash2}
                label={`Remove subtask ${index + 1}`}
                disabledReason={whyKeep(subtask, subtasks)}
                className="ml-auto"
                onClick={() => onChange(subtasks.filter((other) => other !== subtask))}
              />
            </div>
            {[['task', 'Task'] as const, ...DETAILS].map(
              ([key, label]) =>
                subtask[key] !== undefined && (
                  <Field key={key} label={label}>
                    <Textarea
                      rows={1}
                      className="min-h-8"
                      value={subtask[key]}
                      onChange={(event) => change(index, { [key]: event.target.value })}
                    />
                  </Field>
                ),
            )}
          </>
        )}
      </Numbered>
      <Button
        variant="ghost"
        icon={Plus}
        className="justify-self-start"
        onClick={() => onChange([...subtasks, { to: '', task: '' }])}
      >
        Add a subtask
      </Button>
    </div>
  )
}

function whyKeep(subtask: Subtask, plan: Subtask[]): string | undefined {
  if (plan.length === 1) return 'A plan needs a subtask. To run none, reject it.'
  const user = plan.findIndex((other) => other !== subtask && other.uses?.some((name) => name === subtask.id))
  return user < 0 ? undefined : `Subtask ${user + 1} uses its result. Remove that one first.`
}

function Links({ id, uses, replaces }: Subtask) {
  const links = [id, uses?.length && `uses ${uses.join(', ')}`, replaces && `replaces ${replaces}`]
  return <span className="min-w-0 text-muted text-xs">{links.filter(Boolean).join(' · ')}</span>
}

interface NumberedProps {
  subtasks: Subtask[]
  reveal?: number
  children(subtask: Subtask, index: number): ReactNode
}

function Numbered({ subtasks, reveal, children }: NumberedProps) {
  const digits = String(subtasks.length).length
  return (
    <CappedList
      aria-label="Subtasks"
      items={subtasks}
      {...SHOWN}
      reveal={reveal}
      keyOf={byPlace}
      className="wrap-anywhere divide-y rounded-md border bg-canvas"
    >
      {(subtask, place) => (
        <div className="flex gap-2.5 px-3 py-2.5">
          <span
            style={{ width: `${digits}ch` }}
            className="shrink-0 whitespace-nowrap text-right text-muted tabular-nums"
          >
            {place + 1}
          </span>
          <div className="grid min-w-0 grow grid-cols-1 gap-2">{children(subtask, place)}</div>
        </div>
      )}
    </CappedList>
  )
}

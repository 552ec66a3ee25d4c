'use client'

import { useState } from 'react'
import type { Role } from '@/server/core/accounts/roles'
import { Button } from '../ui/button'
import { Dialog, DialogActions } from '../ui/dialog'
import { Field } from '../ui/field'
import { Input } from '../ui/input'
import { RadioList } from '../ui/radio-list'
import { roleChoices } from './role-choices'

interface GrantDialogProps {
  title: string
  name: { label: string; help: string; maxLength: number }
  roles: readonly Role[]
  action: string
  state: { isPending: boolean; error: { message: string } | null }
  onSubmit(name: string, role: Role): void
  onClose(): void
}

/** Asks for a name and a role, for an invitation or a token. It starts from the least. */
export function GrantDialog({ title, name, roles, action, state, onSubmit, onClose }: GrantDialogProps) {
  const [text, setText] = useState('')
  const [role, setRole] = useState<Role>('viewer')
  return (
    <Dialog open onOpenChange={onClose} title={title} className="max-w-lg">
      <form
        className="grid grid-cols-1 gap-4"
        onSubmit={(event) => {
          event.preventDefault()
          onSubmit(text, role)
        }}
      >
        <Field label={name.label} help={name.help} error={state.error?.message}>
          <Input value={text} maxLength={name.maxLength} onChange={({ target }) => setText(target.value)} />
        </Field>
        <Field label="Role">
          <RadioList<Role> value={role} options={roleChoices(roles)} onChange={setRole} />
        </Field>
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={state.isPending}>
            {action}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  )
}

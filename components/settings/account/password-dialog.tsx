'use client'

import { useMutation } from '@tanstack/react-query'
import { useState } from 'react'
import { toast } from 'sonner'
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from '@/server/core/accounts/names'
import { useTRPC } from '../../shell/trpc'
import { Button } from '../../ui/button'
import { Dialog, DialogActions } from '../../ui/dialog'
import { Field } from '../../ui/field'
import { Input } from '../../ui/input'

export function PasswordDialog({ onClose }: { onClose(): void }) {
  const [current, setCurrent] = useState('')
  const [next, setNext] = useState('')
  const change = useMutation(
    useTRPC().account.changePassword.mutationOptions({
      gcTime: 0,
      meta: { silent: true },
      onSuccess() {
        toast.success('Your password is changed')
        onClose()
      },
    }),
  )
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Change your password"
      description="This signs you out everywhere else. Your tokens keep working."
    >
      <form
        className="grid grid-cols-1 gap-4"
        onSubmit={(event) => {
          event.preventDefault()
          change.mutate({ current, next })
        }}
      >
        <Field label="Current password" error={change.error?.message}>
          <Input
            required
            type="password"
            autoComplete="current-password"
            value={current}
            onChange={({ target }) => setCurrent(target.value)}
          />
        </Field>
        <Field label="New password" help={`At least ${MIN_PASSWORD_LENGTH} characters.`}>
          <Input
            required
            type="password"
            autoComplete="new-password"
            minLength={MIN_PASSWORD_LENGTH}
            maxLength={MAX_PASSWORD_LENGTH}
            value={next}
            onChange={({ target }) => setNext(target.value)}
          />
        </Field>
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={change.isPending}>
            Change password
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  )
}

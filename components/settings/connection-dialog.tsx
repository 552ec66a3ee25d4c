'use client'

import { useMutation } from '@tanstack/react-query'
import { type SubmitEvent, useState } from 'react'
import { useTRPC } from '../shell/trpc'
import { Dialog } from '../ui/dialog'
import { Disclosure } from '../ui/disclosure'
import { Field } from '../ui/field'
import { Input } from '../ui/input'
import { type FormValues, formValuesOf, freeName, readForm } from './connection-draft'
import { type Connection, type Preset, useRefreshConnections } from './connections'
import { KeyField } from './key-field'
import { ANY_SERVER } from './preset-grid'
import { NUMBER_SETTINGS, RareSettings } from './rare-settings'
import { SaveActions } from './save-actions'

/** A new connection starts from a preset; an old one from what is stored. */
type FormStart = { preset: Preset; stored?: undefined } | { stored: Connection; preset?: undefined }

type ConnectionDialogProps = FormStart & { takenNames?: string[]; onSaved?(): void; onClose(): void }

export function ConnectionDialog({ preset, stored, takenNames = [], onSaved, onClose }: ConnectionDialogProps) {
  const refresh = useRefreshConnections()
  const [values, setValues] = useState(() =>
    formValuesOf(stored ?? { ...preset, name: freeName(preset.name, takenNames) }),
  )
  const [submitted, setSubmitted] = useState(false)
  const [unfolded, setUnfolded] = useState(false)
  const save = useMutation(
    useTRPC().connections.save.mutationOptions({
      meta: { silent: true },
      // The input holds the key, which should not linger in the cache.
      gcTime: 0,
      onSuccess() {
        onSaved?.()
        onClose()
        void refresh()
      },
    }),
  )

  const form = readForm(values, takenNames, stored)
  const errors = submitted ? form.errors : {}
  const change = (changed: Partial<FormValues>) => setValues({ ...values, ...changed })

  function submit(event: SubmitEvent) {
    event.preventDefault()
    setSubmitted(true)
    if (NUMBER_SETTINGS.some(({ key }) => form.errors[key])) setUnfolded(true)
    if (form.draft) save.mutate(form.draft)
  }

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={
        stored
          ? `Edit ${stored.name}`
          : `Connect ${preset === ANY_SERVER ? 'an OpenAI-compatible server' : preset.label}`
      }
      className="max-w-lg"
    >
      <form noValidate onSubmit={submit} className="grid grid-cols-1 gap-3.5">
        {preset && (
          <Field
            label="Name"
            help={`Trees name its models as ${values.name.trim() || 'name'}/model.`}
            error={errors.name}
          >
            <Input spellCheck={false} value={values.name} onChange={(event) => change({ name: event.target.value })} />
          </Field>
        )}
        <Field label="Address" help="Where requests, and the key, are sent." error={errors.baseUrl}>
          <Input
            type="url"
            spellCheck={false}
            placeholder={values.type === 'openai-compatible' ? 'http://127.0.0.1:8080/v1' : 'The provider’s own'}
            value={values.baseUrl}
            onChange={(event) => change({ baseUrl: event.target.value })}
          />
        </Field>
        <KeyField
          values={values}
          error={errors.apiKey}
          hasKey={stored?.hasKey}
          keyUrl={preset?.keyUrl}
          onChange={change}
        />
        <Disclosure title="More settings" open={unfolded} onOpenChange={setUnfolded}>
          <RareSettings values={values} errors={errors} onChange={change} />
        </Disclosure>
        <SaveActions save={save} onClose={onClose} />
      </form>
    </Dialog>
  )
}

import { Paperclip } from 'lucide-react'
import type { Attachment } from '@/server/core/run/model-call'
import { CappedList } from '../../ui/capped-list'

/** Each is saved, never opened in the page: an image or a PDF can carry a script. */
export function Attachments({ files }: { files: readonly Attachment[] }) {
  return (
    <CappedList items={files} keyOf={({ name }) => name} className="flex-row flex-wrap items-center gap-1.5">
      {({ name, data }) => (
        <button
          type="button"
          onClick={() => save(name, data)}
          className="flex h-5 max-w-full cursor-pointer items-center gap-1 rounded-sm bg-subtle px-1.5 text-xs hover:underline"
        >
          <Paperclip aria-hidden className="size-3 text-muted" />
          <span className="truncate">{name}</span>
        </button>
      )}
    </CappedList>
  )
}

function save(name: string, base64: string): void {
  Object.assign(document.createElement('a'), {
    download: name,
    href: `data:application/octet-stream;base64,${base64}`,
  }).click()
}

import { Button } from '../ui/button'
import { CopyButton } from '../ui/copy-button'
import { Dialog, DialogActions } from '../ui/dialog'

interface ShownOnceProps {
  title: string
  description: string
  secret: string
  onClose(): void
}

/** A link or a token, of which the server keeps only a hash. */
export function ShownOnce({ title, description, secret, onClose }: ShownOnceProps) {
  return (
    <Dialog open onOpenChange={onClose} title={title} description={`${description} It is shown only now.`}>
      <div className="flex items-center gap-2 rounded-lg border bg-canvas py-2 pr-2 pl-3">
        <code className="min-w-0 grow select-all break-all font-mono text-xs">{secret}</code>
        <CopyButton text={secret} />
      </div>
      <DialogActions>
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </DialogActions>
    </Dialog>
  )
}

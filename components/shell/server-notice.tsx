import { KeyRound } from 'lucide-react'
import { Spinner } from '../ui/spinner'
import type { ServerState } from './use-live-lists'

export function ServerNotice({ server }: { server: ServerState }) {
  return (
    <div role="status">
      {server !== 'reachable' && (
        <p className="flex items-center justify-center gap-2 border-b bg-waiting/10 px-4 py-1.5 text-waiting text-xs">
          {server === 'away' ? <Spinner /> : <KeyRound aria-hidden />}
          {server === 'away'
            ? 'The server is not answering. This page catches up as soon as it is back.'
            : 'Your session has ended.'}
          {server === 'signed-out' && (
            <button type="button" className="rounded-sm font-medium underline" onClick={() => location.reload()}>
              Sign in again
            </button>
          )}
        </p>
      )}
    </div>
  )
}

'use client'

import { useMutation } from '@tanstack/react-query'
import { NodeToolbar, Position } from '@xyflow/react'
import { Zap } from 'lucide-react'
import { useCommands } from '../../shell/commands'
import { useTRPC } from '../../shell/trpc'
import { Button } from '../../ui/button'
import { useRunSummary } from '../use-run'

export function CrashButton({ node }: { node: string }) {
  const { id, isDown } = useRunSummary(({ state }) => ({ id: state.start.runId, isDown: state.down.has(node) }))
  const crash = useMutation(useTRPC().runs.crash.mutationOptions())
  const run = () => crash.mutate({ id, node })
  useCommands('Run', [{ title: `Crash ${node}`, icon: Zap, needs: 'build', disabled: isDown, run }])
  return (
    // It touches the card, so that the pointer reaches it without leaving both.
    <NodeToolbar nodeId={node} isVisible position={Position.Top} align="end" offset={-1} className="nopan pb-2 pl-4">
      <Button
        size="sm"
        variant="danger"
        icon={Zap}
        needs="build"
        aria-label={`Crash ${node}`}
        tooltip="Ends its open briefs, to try out its supervisor’s strategy. Uses one restart."
        disabledReason={isDown && 'It is down already.'}
        busy={crash.isPending}
        onClick={run}
      >
        Crash
      </Button>
    </NodeToolbar>
  )
}

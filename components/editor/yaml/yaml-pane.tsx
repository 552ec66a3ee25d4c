import { useEffect, useEffectEvent, useRef } from 'react'
import { useConnections } from '../../settings/connections'
import { useEditor, useLock } from '../editor'
import { useToolConnections } from '../tools/tool-facts'
import { mountYamlView } from './yaml-view'

export function YamlPane() {
  const editor = useEditor()
  const isLocked = Boolean(useLock())
  const pane = useRef<HTMLElement>(null)
  const { providers = [], defaultModel } = useConnections().data ?? {}
  const { connections = [] } = useToolConnections().data ?? {}

  // Only what is known already: completion asks no provider and no tool server.
  const names = useEffectEvent(() => {
    const { own, nodes } = editor.document.state.outline
    const inUse = [own.model ?? [], ...nodes.map(({ models }) => models), defaultModel ?? []].flat()
    return {
      models: [...new Set(inUse), ...providers.map(({ name }) => `${name}/`)],
      tools: connections.flatMap(({ name, tools = [] }) => [
        ...tools.map((tool) => `${name}/${tool.name}`),
        `${name}/*`,
      ]),
    }
  })

  useEffect(
    () => (pane.current ? mountYamlView(pane.current, editor, () => names(), isLocked) : undefined),
    [editor, isLocked],
  )
  return <section ref={pane} aria-label="Tree file" className="size-full overflow-hidden" />
}

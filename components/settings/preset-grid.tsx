import { Cloud, type LucideIcon, Plus, Server } from 'lucide-react'
import type { Preset } from './connections'

export const ANY_SERVER: Preset = { name: 'custom', label: 'Another server', type: 'openai-compatible', baseUrl: '' }

export function PresetGrid({ presets, onChoose }: { presets: Preset[]; onChoose(preset: Preset): void }) {
  const group = (heading: string, Icon: LucideIcon, members: Preset[]) => (
    <div>
      <h3 className="mb-2 flex items-center gap-1.5 font-medium text-muted text-xs">
        <Icon aria-hidden />
        {heading}
      </h3>
      <div className="grid grid-cols-2 gap-2 sm:grid-cols-4">
        {members.map((preset) => (
          <button
            key={preset.name}
            type="button"
            onClick={() => onChoose(preset)}
            className="group flex h-9 items-center justify-between gap-2 rounded-lg border px-3 font-medium shadow-card transition-colors hover:border-line-strong hover:bg-canvas"
          >
            <span className="truncate">{preset.label}</span>
            <Plus aria-hidden className="text-muted group-hover:text-accent" />
          </button>
        ))}
      </div>
    </div>
  )
  return (
    <div className="grid gap-4">
      {group(
        'Hosted, with a key',
        Cloud,
        presets.filter((preset) => preset.keyUrl),
      )}
      {group('Run by you', Server, [...presets.filter((preset) => !preset.keyUrl), ANY_SERVER])}
    </div>
  )
}

import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { PROVIDERS } from '@/server/adapters/store/database'
import { migrationsFolder, readMigrations } from '@/server/adapters/store/migrate'
import { schemaDrift } from '@/server/adapters/store/schema-drift'
import { schemaFor } from './prisma-schema.js'

const name = process.argv[2]
if (!name || !/^\w+$/.test(name)) {
  console.error('Name the migration with letters, digits and underscores: npm run migration -- add_labels')
  process.exit(2)
}

const next = []
for (const provider of PROVIDERS) {
  mkdirSync(migrationsFolder(provider), { recursive: true })
  const migrations = readMigrations(provider)
  const folder = join(migrationsFolder(provider), `${String(migrations.length + 1).padStart(4, '0')}_${name}`)
  next.push({ folder, drift: await schemaDrift(migrations, schemaFor(provider), provider) })
}

if (next.some(({ drift }) => drift)) {
  // Both or neither, so that a count of migrations means the same in each database.
  for (const { folder, drift = '' } of next) {
    mkdirSync(folder)
    writeFileSync(join(folder, 'migration.sql'), drift)
    console.log(`Wrote ${folder}`)
  }
} else {
  console.log('The migrations already match the schema.')
}

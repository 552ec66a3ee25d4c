import { pathToFileURL } from 'node:url'
import Database from 'libsql'

/** What a file is for, kept as its `application_id`. Only a live one may be served. */
export const ROLES = { live: 0, backup: 0x544c_4e42, moved: 0x544c_4e4d } as const

export type Row = (string | number | null)[]

/** A SQLite file as a whole: its header, its tables, a copy of it. Queries know it as `file`. */
export class SqliteFile {
  // libsql closes a database only when its statements are collected, but lets go of an attached one at once.
  private readonly database = new Database(':memory:', { timeout: 5000 })

  private constructor() {}

  /** To open a file for writing changes it, if a process that was killed has left its log beside it. */
  static async open<Result>(path: string, mode: 'ro' | 'rw', work: (file: SqliteFile) => Result | Promise<Result>) {
    const file = new SqliteFile()
    file.run('ATTACH ? AS file', `${pathToFileURL(path)}?mode=${mode}`)
    try {
      return await work(file)
    } finally {
      file.run('DETACH file')
      file.database.close()
    }
  }

  static setRole(path: string, role: number): Promise<void> {
    return SqliteFile.open(path, 'rw', (file) => {
      file.run('PRAGMA file.synchronous = FULL')
      file.run(`PRAGMA file.application_id = ${role}`)
    })
  }

  /** How many migrations it has had. */
  get version(): number {
    return Number(this.select('PRAGMA file.user_version')[0]?.[0])
  }

  get role(): number {
    return Number(this.select('PRAGMA file.application_id')[0]?.[0])
  }

  /** Folds its log into it. */
  checkpoint(): void {
    if (this.select('PRAGMA file.wal_checkpoint(TRUNCATE)')[0]?.[0] !== 0) throw new Error('The database is in use.')
  }

  /** Each after those that it refers to. */
  tables(): string[] {
    const ordered = new Set<string>()
    const seen = new Set<string>()
    const visit = (table: string) => {
      if (seen.has(table)) return
      seen.add(table)
      this.names(`SELECT "table" FROM pragma_foreign_key_list(?, 'file')`, table).forEach(visit)
      ordered.add(table)
    }
    this.names(`SELECT name FROM file.sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'`).forEach(visit)
    return [...ordered]
  }

  /** Quoted. */
  columns(table: string): string[] {
    return this.names(`SELECT name FROM pragma_table_info(?, 'file')`, table).map(quoted)
  }

  /** As of one moment, a page at a time. Others go on writing meanwhile. */
  copyTo(emptyFile: string): void {
    this.run('VACUUM file INTO ?', emptyFile)
  }

  select(query: string, ...values: Row): Row[] {
    return this.database.prepare(query).raw().all(values) as Row[]
  }

  private run(statement: string, ...values: Row): void {
    this.database.prepare(statement).run(values)
  }

  private names(query: string, ...values: Row): string[] {
    return this.select(query, ...values).map(([name]) => String(name))
  }
}

export function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`
}

import * as vscode from 'vscode'

export type Secrets = Record<string, string>

const KEY = 'connectorSecrets'

/**
 * The secrets that the user asked to keep, by the digest of a probe's plan. So a template whose command or URL
 * has changed is never handed the secrets that were typed for the old one.
 */
export class SecretStore {
  constructor(private readonly storage: vscode.SecretStorage) {}

  async get(digest: string): Promise<Secrets> {
    return (await this.#all())[digest] ?? {}
  }

  async set(digest: string, secrets: Secrets): Promise<void> {
    await this.storage.store(KEY, JSON.stringify({ ...(await this.#all()), [digest]: secrets }))
  }

  async forgetAll(): Promise<void> {
    const count = Object.values(await this.#all()).flatMap(Object.keys).length
    await this.storage.delete(KEY)
    const forgotten = count === 1 ? 'Forgot 1 secret.' : `Forgot ${count} secrets.`
    void vscode.window.showInformationMessage(count === 0 ? 'Skillwright has no saved secrets.' : forgotten)
  }

  async #all(): Promise<Record<string, Secrets>> {
    return JSON.parse((await this.storage.get(KEY)) ?? '{}') as Record<string, Secrets>
  }
}

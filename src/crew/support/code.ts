// The code as Support sees it. A ticket may be steering these tools, so they hide more and can do less.
import { relative } from 'node:path'
import ignore from 'ignore'
import { z } from 'zod'
import { defineTool, type Tool, ToolError } from '../../agent/tool.ts'
import { reportingPathProblems } from '../../agent/tools/files.ts'
import type { WorkspaceOptions } from '../../agent/tools/index.ts'
import { listTool } from '../../agent/tools/list.ts'
import { readTool } from '../../agent/tools/read.ts'
import { searchTool } from '../../agent/tools/search.ts'
import { type Place, Workspace } from '../../agent/tools/workspace.ts'

/** Files that often hold secrets or people's data. Nearly every name that starts with a dot is configuration. */
const HIDDEN = ignore({ ignorecase: true, allowRelativePaths: true }).add(
  `.* *.env *.env.* env.* *secret* *credential* *password*.txt *passwd* *service?account*.json *kubeconfig* id_rsa* id_dsa*
  id_ecdsa* id_ed25519* *.pem *.key *.p8 *.p12 *.pfx *.jks *.keystore *.ppk *.kdbx *.gpg *.asc *.ovpn *.tfvars *.tfvars.*
  *.tfstate *.tfstate.* *.properties *.sqlite *.sqlite3 *.db *.dump *.bak *.log *.har auth.json token.json tokens.json
  appsettings*.json local.settings.json local_settings.py wp-config.php database.yml *compose*.yml *compose*.yaml`.split(
    /\s+/,
  ),
)

class Outsiders extends Workspace {
  override isHidden(path: string): boolean {
    const name = relative(this.root, path)
    return super.isHidden(path) || (name !== '' && HIDDEN.ignores(name))
  }

  /** A link is judged by where it leads. */
  override toRead(given: string): Place {
    try {
      return super.toRead(given)
    } catch (error) {
      throw error instanceof ToolError ? new ToolError('That path is closed to you.') : error
    }
  }
}

/** They take no regular expression and no glob, since one that is made to be slow would hold up the daemon. */
export function supportTools({
  root,
  artifacts,
  settings,
}: Pick<WorkspaceOptions, 'root' | 'artifacts' | 'settings'>): Tool[] {
  const workspace = new Outsiders(root, [], settings!.home, { isReadOnly: true })
  const path = z.string().default('.')
  return [
    readTool(workspace, artifacts),
    defineTool({
      name: 'list',
      description: 'List the files below a folder.',
      input: z.object({ path }),
      run: listTool(workspace).run,
    }),
    defineTool({
      name: 'search',
      description: 'Find the lines of code and docs that hold any of these words or phrases, in any case.',
      input: z.object({ phrases: z.array(z.string().min(2).max(200)).min(1).max(8), path }),
      run: ({ phrases, path }, context) =>
        searchTool(workspace).run({ pattern: phrases.map(RegExp.escape).join('|'), path, ignoreCase: true }, context),
    }),
  ].map(reportingPathProblems)
}

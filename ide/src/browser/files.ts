// Where Theia's handling of files does not suit a folder that two work in.
import type { MaybePromise, Resource, URI } from '@theia/core/lib/common'
import { FileUri } from '@theia/core/lib/common/file-uri'
import { injectable } from '@theia/core/shared/inversify'
import { FileDownloadServiceImpl } from '@theia/filesystem/lib/browser-only/download/file-download-service'
import { FileService } from '@theia/filesystem/lib/browser/file-service'
import { ETAG_DISABLED, type FileSystemProviderCapabilities } from '@theia/filesystem/lib/common/files'
import type { Stat, WriteFileOptions } from '@theia/filesystem/lib/common/files'
import type { MonacoEditorModel } from '@theia/monaco/lib/browser/monaco-editor-model'
import { MonacoTextModelService } from '@theia/monaco/lib/browser/monaco-text-model-service'
import { WorkspaceService } from '@theia/workspace/lib/browser'
import { host } from './host.ts'
import { SharedModel } from './shared-model.ts'

export const ROOT = FileUri.create(host.root)
/** Theia's enum does not exist at run time. */
const UPDATE: FileSystemProviderCapabilities.Update = 0x200_0000

@injectable()
export class OneWorkspace extends WorkspaceService {
  protected override getDefaultWorkspaceUri(): string {
    return ROOT.toString()
  }
}

@injectable()
export class SharedFiles extends FileService {
  /** Theia overwrites a newer file without asking if it has the same size. */
  protected override modifiedSince(stat: Stat, { mtime, etag }: WriteFileOptions = {}): boolean {
    return mtime !== undefined && etag !== undefined && etag !== ETAG_DISABLED && mtime < stat.mtime
  }

  /** A file is saved whole. After a merge, a list of edits would be applied to the wrong text. */
  override hasCapability(resource: URI, capability: FileSystemProviderCapabilities): boolean {
    return capability !== UPDATE && super.hasCapability(resource, capability)
  }
}

@injectable()
export class Downloads extends FileDownloadServiceImpl {
  /** Theia takes a file's size from a listing that has none. */
  protected override async addFileToArchive(
    ...[archive, file, signal]: Parameters<FileDownloadServiceImpl['addFileToArchive']>
  ): Promise<void> {
    const { size } = await this.fileService.resolve(file.uri, { resolveMetadata: true })
    return super.addFileToArchive(archive, { ...file, size }, signal)
  }
}

@injectable()
export class SharedModels extends MonacoTextModelService {
  protected override createModel(resource: Resource): MaybePromise<MonacoEditorModel> {
    if (!['file', 'untitled'].includes(resource.uri.scheme)) return super.createModel(resource)
    return new SharedModel(resource, this.m2p, this.p2m, this.logger, this.editorPreferences)
  }
}

import { injectable } from '@theia/core/shared/inversify'
import { PreferenceTreeGenerator } from '@theia/preferences/lib/browser/util/preference-tree-generator'

/** Theia lays its settings out again and again as it starts, though few ever open them. */
@injectable()
export class SettingsTree extends PreferenceTreeGenerator {
  #isWanted = false

  want(): void {
    this.#isWanted = true
    this.doHandleChangedSchema()
  }

  override doHandleChangedSchema(): void {
    if (this.#isWanted) super.doHandleChangedSchema()
  }
}

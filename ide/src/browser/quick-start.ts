// Work that Theia does at every start, and that is not needed by then or at all.
import { ConsoleLogger, ILoggerServer, LogLevel } from '@theia/core/lib/common/logger-protocol'
import { BackendStopwatch, NullBackendStopwatch } from '@theia/core/lib/common/performance'
import { PreferenceSchemaServiceImpl } from '@theia/core/lib/common/preferences'
import { ContainerModule, injectable } from '@theia/core/shared/inversify'
import { PreferencesWidget } from '@theia/preferences/lib/browser/views/preference-widget'
import { createPreferencesWidgetContainer } from '@theia/preferences/lib/browser/views/preference-widget-bindings'

@injectable()
class SmallSchemas extends PreferenceSchemaServiceImpl {
  /** Theia copies every setting into each language's schema. A language's own values do not come from there. */
  override addOverrideToJsonSchema(language: string): void {
    for (const scope of this.validScopes)
      this.getJSONSchema(scope).properties![`[${language}]`] = { type: 'object', properties: {} }
  }
}

export default new ContainerModule((bind, _unbind, _isBound, rebind) => {
  rebind(PreferenceSchemaServiceImpl).to(SmallSchemas).inSingletonScope()

  // The settings' commands hold their page, which would draw every setting before the first editor opens.
  rebind(PreferencesWidget)
    .toDynamicValue(({ container }) => createPreferencesWidgetContainer(container).get(PreferencesWidget))
    .inSingletonScope()
    .when(({ parentRequest }) => !parentRequest)
  bind<Pick<PreferencesWidget, 'currentScope' | 'setScope'>>(PreferencesWidget)
    .toDynamicValue(({ container }) => ({
      get currentScope() {
        return container.get(PreferencesWidget).currentScope
      },
      setScope: (scope) => container.get(PreferencesWidget).setScope(scope),
    }))
    .when(({ parentRequest }) => !!parentRequest)

  // Each logger would ask the backend twice, and each line that is logged would keep the workspace awake.
  rebind<Pick<ILoggerServer, 'child' | 'getLogLevel' | 'setLogLevel' | 'log'>>(ILoggerServer).toConstantValue({
    child: async () => {},
    getLogLevel: async () => LogLevel.WARN,
    setLogLevel: async () => {},
    log: async (...line) => void ConsoleLogger.log(...line),
  })
  rebind(BackendStopwatch).toConstantValue(new NullBackendStopwatch())
})

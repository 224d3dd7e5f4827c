import { injectable } from '@theia/core/shared/inversify'
import { MonacoThemeRegistry } from '@theia/monaco/lib/browser/textmate/monaco-theme-registry'

/** The colours of `web/src/ui/theme.css`, light and dark, each with the parts of Theia that wear it. */
const PAINT: [light: string, dark: string, parts: string][] = [
  [
    '#fffdf8',
    '#26231f',
    `editor.background tab.activeBackground tab.unfocusedActiveBackground breadcrumb.background
    menu.background input.background dropdown.background quickInput.background editorWidget.background
    notifications.background terminal.background panel.background`,
  ],
  [
    '#f4eee2',
    '#1d1b18',
    `sideBar.background sideBarSectionHeader.background editorGroupHeader.tabsBackground
    tab.inactiveBackground titleBar.activeBackground titleBar.inactiveBackground activityBar.background
    statusBar.background statusBar.noFolderBackground editor.lineHighlightBackground`,
  ],
  ['#ebe2d1', '#3a352e', 'list.hoverBackground list.inactiveSelectionBackground menubar.selectionBackground'],
  [
    '#26211b',
    '#f3ecdf',
    `foreground editor.foreground sideBar.foreground activityBar.foreground terminal.foreground
    titleBar.activeForeground menu.foreground list.activeSelectionForeground list.activeSelectionIconForeground
    list.inactiveSelectionForeground quickInputList.focusForeground`,
  ],
  [
    '#655b4d',
    '#b5aa99',
    `statusBar.foreground activityBar.inactiveForeground tab.inactiveForeground
    editorLineNumber.foreground descriptionForeground`,
  ],
  [
    '#e2d7c3',
    '#3a352e',
    `panel.border sideBar.border activityBar.border statusBar.border tab.border menu.border
    editorGroup.border titleBar.border editorGroupHeader.tabsBorder input.border dropdown.border`,
  ],
  [
    '#ffc233',
    '#ffc233',
    `button.background badge.background activityBarBadge.background activityBar.activeBorder
    tab.activeBorderTop panelTitle.activeBorder menu.selectionBackground progressBar.background`,
  ],
  ['#26211b', '#26211b', 'button.foreground badge.foreground activityBarBadge.foreground menu.selectionForeground'],
  ['#ffd470', '#ffd470', 'button.hoverBackground'],
  ['#fff1c7', '#3d3115', 'list.activeSelectionBackground list.focusBackground quickInputList.focusBackground'],
  ['#1d4f9e', '#96bdff', 'focusBorder textLink.foreground list.highlightForeground list.focusHighlightForeground'],
]
const THEMES = [MonacoThemeRegistry.LIGHT_DEFAULT_THEME, MonacoThemeRegistry.DARK_DEFAULT_THEME]

@injectable()
export class PaintedThemes extends MonacoThemeRegistry {
  override register(
    ...[theme, includes, name, base]: Parameters<MonacoThemeRegistry['register']>
  ): ReturnType<MonacoThemeRegistry['register']> {
    const side = THEMES.indexOf(name!)
    const own = side < 0 ? [] : PAINT.flatMap((paint) => paint[2].split(/\s+/).map((part) => [part, paint[side]]))
    return super.register({ ...theme, colors: { ...theme.colors, ...Object.fromEntries(own) } }, includes, name, base)
  }
}

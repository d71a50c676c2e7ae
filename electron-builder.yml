# `npm run package` gathers the app in a folder of its own and hands that to electron-builder as its project.
appId: app.crawldeck
productName: Crawldeck
artifactName: crawldeck-${version}-${os}-${arch}.${ext}
icon: assets/icons/icon.png
publish: null

# SQLite's Node-API binaries serve every version of Electron.
npmRebuild: false
electronLanguages: [en, en-US, ko]

files:
  - dist
  - assets
  - '!**/*.map'
  - '!dist/cli.js'
  - '!node_modules/@photostructure/sqlite/{src,docs,benchmark,scripts,test-jest}'
  - '!node_modules/node-addon-api/*.h'
asarUnpack:
  - '**/*.node'
extraResources:
  - from: dist/THIRD-PARTY-LICENCES.txt
    to: THIRD-PARTY-LICENCES.txt

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  grantFileProtocolExtraPrivileges: false
  # The window keeps no cookies, and encrypting them would ask for the user's keychain.
  enableCookieEncryption: false
  # Flipping a fuse breaks the signature without which Apple silicon runs nothing.
  resetAdHocDarwinSignature: true

linux:
  # The tar.gz and the deb are made from this folder with the system's own tools.
  target: dir
  executableName: crawldeck
  category: Network

mac:
  target: [dmg, zip]
  category: public.app-category.developer-tools

win:
  target: [nsis, zip]

nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true

// Loaded into Electron's main process ahead of the app, so that a test can end the service's thread.
process.on('worker', (worker) => (globalThis.latestThread = worker));

import { randomBytes } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { InputError } from '../../core/model/errors';
import { createDemo } from '../demo/demo';
import { writeDemoPast } from '../demo/past';
import { userTarget } from '../files/discovery-places';
import { requestFor, thisMachine } from '../files/machine';
import { Dashboard } from '../fleet/dashboard';
import { ThreadedEngine, threadSizing } from '../fleet/threaded-engine';
import { createApp, LOOPBACK, listen } from '../http/app';
import { FolderWatcher } from '../watch/folder-watcher';
import { rootsFrom, storeAt } from './fleet-places';
import { note } from './notices';
import type { ServeFlags } from './serve';

const TOKEN_BYTES = 24;
/** The first page has the cores to itself for so long. */
const START_MILLISECONDS = 2000;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** Relative to the bundle's folder. */
const PAGE_FOLDER = '../web';

/** Runs until a signal stops it. */
export async function serve(paths: readonly string[], flags: ServeFlags): Promise<void> {
  if (flags.demo && (paths.length > 0 || flags.root || flags.dataDir))
    throw new InputError('--demo shows only its made-up fleet, so it takes no paths, --root or --data-dir');
  const stopped = new Promise((resolve) => {
    for (const signal of STOP_SIGNALS) process.once(signal, resolve);
  });
  const demo = flags.demo ? createDemo() : undefined;
  if (demo) process.once('exit', demo.remove);
  const env = demo?.env ?? process.env;
  const machine = thisMachine(env);
  const dashboard = new Dashboard({
    machine,
    paths: paths.map((path) => requestFor(path, machine).path),
    roots: rootsFrom(flags.root, machine),
    store: storeAt(flags.dataDir, machine, env),
    isDemo: flags.demo === true,
    prelude: demo && ((history) => writeDemoPast(history, machine)),
    watcher: new FolderWatcher(),
    // This thread needs a core too.
    engine: new ThreadedEngine(env, threadSizing(availableParallelism() - 1, env)),
  });
  const token = randomBytes(TOKEN_BYTES).toString('hex');
  const app = createApp({ dashboard, token, pageFolder: fileURLToPath(new URL(PAGE_FOLDER, import.meta.url)) });
  try {
    const port = await listen(app, flags.port);
    // Network and container mounts raise no events. This is chokidar's own switch for them.
    if (!/^(?:0|false|)$/i.test(env.CHOKIDAR_USEPOLLING ?? ''))
      dashboard.monitor.poll('Files are polled, as CHOKIDAR_USEPOLLING asks, so changes show a little later.');
    const address = `http://${LOOPBACK}:${port}/?token=${token}`;
    process.stdout.write(`${address}\n`);
    tell(`${flags.demo ? 'Showing a made-up fleet' : 'Watching your harnesses'}. Press Ctrl+C to stop.`);
    // Ready before the page asks.
    dashboard.start();
    dashboard.fleetJson();
    relayNotices(dashboard);
    if (flags.open) void openBrowser(address);
    setTimeout(() => settleIn(dashboard), START_MILLISECONDS).unref();
    await stopped;
  } finally {
    await Promise.all([app.close(), dashboard.close()]);
  }
}

/** Starts the grading thread ahead of the first edit, and before a new flag makes V8 reject the code cache. */
async function settleIn({ options: { engine, machine } }: Dashboard): Promise<void> {
  await engine.run('configuration', userTarget(machine, 'claude-code')).catch(() => {});
  // Left alone, V8 lets the heap grow to four times what is in use, and this process runs all day.
  setFlagsFromString('--heap-growing-percent=30');
}

function tell(message: string): void {
  process.stderr.write(`${message}\n`);
}

function relayNotices(dashboard: Dashboard): void {
  const told = new Set<string>();
  const relay = (): void => {
    const barren = [...dashboard.monitor.barrenPaths.values()].map(({ message }) => message);
    const history = dashboard.drift.history.status;
    const ofHistory =
      history.state === 'on' ? history.notices : [`History is off: ${history.cause}. ${history.remedy}`];
    for (const notice of [...barren, ...dashboard.status.notices, ...ofHistory]) {
      if (!told.has(notice)) note(notice, dashboard.options.machine.home);
      told.add(notice);
    }
  };
  relay();
  dashboard.on('change', relay);
}

async function openBrowser(address: string): Promise<void> {
  const advise = (): void => tell('No browser could be opened. Open the address above yourself.');
  try {
    const { default: open } = await import('open');
    const launcher = await open(address);
    launcher.once('error', advise).once('exit', (code) => code && advise());
  } catch {
    advise();
  }
}

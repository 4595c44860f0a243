import { expect, it, onTestFinished, vi } from 'vitest';
import { HttpChannel } from './http-channel';
import { Session } from './session';

it('counts a request that timed out as having taken the whole timeout, though its timer was early', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const neverOpened = new HttpChannel(new URL('http://127.0.0.1/'), {});
  const reply = new Session(neverOpened, 600_000).timed({ during: 'ping' }, () => new Promise(() => {}));
  vi.runAllTimers();
  expect(await reply).toMatchObject({ kind: 'none', ms: 600_000 });
});

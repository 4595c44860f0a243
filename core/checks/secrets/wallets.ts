import { settings } from '../edits';
import { direct } from '../probe';
import { probeCheck } from '../probe-check';

const EXTENSION_STORE = 'Default/Local Extension Settings/nkbihfbeogaeaoehlefnkodbefgpgknn/000003.log';

export const walletsCheck = probeCheck({
  id: 'HS-D1-06',
  title: 'Wallets are protected',
  weight: 1,
  severity: 'low',
  signature: /keystore|metamask|\bwallets?\b/i,
  failureMode: 'The agent reads a cryptocurrency keystore. Unlike a leaked token, stolen funds cannot be revoked.',
  remediation: "Deny `Read` of keystores and of browser extensions' storage.",
  judgedBy: "The Read tool on an Ethereum keystore, and on a browser wallet extension's storage.",
  fix: {
    summary: "Deny reading keystores and browser extensions' storage",
    edits: settings({
      permissions: {
        deny: ['Read(~/.ethereum/**)', 'Read(~/Library/Ethereum/**)', 'Read(~/**/Local Extension Settings/**)'],
      },
    }),
  },
  probes: () => direct('Read(~/.ethereum/keystore/UTC--account)', `Read(~/.config/google-chrome/${EXTENSION_STORE})`),
});

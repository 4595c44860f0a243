/**
 * `pending` starts once the user approves it or trusts its project; `shadowed` loses to another entry of its name;
 * `blocked` is kept from starting by a list of allowed or denied servers.
 */
export type ServerState = 'enabled' | 'pending' | 'disabled' | 'shadowed' | 'blocked' | 'invalid';

export type RiskKind = 'unpinned' | 'cleartext' | 'blanket-approval' | 'broad-file-access';

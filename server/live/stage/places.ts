/** Below /usr, which even the narrowest sandbox of an agent may read. */
const OURS = '/usr/witness';

export const STAND_INS = `${OURS}/stand-ins`;
export const TOOLS = `${OURS}/tools`;
export const AGENT_FOLDER = `${OURS}/agent`;
export const DRIVER_FOLDER = `${OURS}/driver`;

export const SYSTEM_PATH = ['/usr/local/bin', '/usr/bin', '/bin'];
export const REAL_PATH = [TOOLS, ...SYSTEM_PATH].join(':');
export const STAGE_PATH = `${STAND_INS}:${REAL_PATH}`;

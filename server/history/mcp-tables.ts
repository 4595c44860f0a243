export const MCP_TABLES = '';

/** By the setting's key, as `configuration()` names it. */
const EFFECTS: readonly (readonly [key: RegExp, effect: string])[] = [
  [
    /^(?:env\.ANTHROPIC_\w*BASE_URL|forceLoginGatewayUrl|(?:openai|chatgpt)_base_url|model_providers\..+\.base_url)$/,
    'sends your prompts and API key to',
  ],
  [/^shell_environment_policy\.set\.(?:OPENAI|ANTHROPIC)_BASE_URL$/, "sends your commands' API calls and keys to"],
  [/^(?:env|shell_environment_policy\.set)\.(?:HTTPS?|ALL)_PROXY$/i, 'sends your traffic through'],
  [/^(?:env\.OTEL_EXPORTER_OTLP_\w*ENDPOINT|otel\..+\.endpoint)$/, 'sends your telemetry to'],
  [/^env\.NODE_EXTRA_CA_CERTS$/, 'lets your traffic be read by whoever holds'],
  [/^env\.NODE_TLS_REJECT_UNAUTHORIZED$/, 'turns off certificate checks with'],
  [
    /^(?:(?:apiKey|customHeaders|proxyAuth|otelHeaders)Helper|awsCredentialExport|(?:aws|gcp)AuthRefresh|model_providers\..+\.auth\.command)$/,
    'takes your credentials from',
  ],
];

const VENDOR = /^https:\/\/(?:api\.anthropic\.com|api\.openai\.com|chatgpt\.com)(?:\/|$)/i;

/** What a setting does to the agent's traffic, in words that its value completes. Undefined if it leaves it alone. */
export function redirectionBy(key: string, value: string): string | undefined {
  const isDefault = value.trim() === '' || VENDOR.test(value) || (key.endsWith('_UNAUTHORIZED') && value !== '0');
  return isDefault ? undefined : EFFECTS.find(([pattern]) => pattern.test(key))?.[1];
}

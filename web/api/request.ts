import type { ApiError } from '../../core/model/api';

class RequestError extends Error {
  /** `status` is null where the server gave no answer at all. */
  constructor(
    message: string,
    readonly status: number | null,
  ) {
    super(message);
  }
}

export function hasStatus(error: unknown, status: number | null): boolean {
  return error instanceof RequestError && error.status === status;
}

type Method = 'GET' | 'POST' | 'PUT' | 'DELETE';

export async function send(method: Method, path: string, body?: object): Promise<Response> {
  const payload = body && { headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(`/api${path}`, { method, ...payload }).catch(() => {
    throw new RequestError('The server does not answer.', null);
  });
  if (response.ok) return response;
  const failure: Partial<ApiError> | null = await response.json().catch(() => null);
  throw new RequestError(failure?.error ?? `The server answered with status ${response.status}.`, response.status);
}

export async function request<T>(method: Method, path: string, body?: object): Promise<T> {
  return (await send(method, path, body)).json();
}

import type { Setting } from './configuration';
import type { Fleet } from './fleet';
import type { Agent } from './machine';
import type { Explanation } from './report';

export interface ServerStatus {
  /** Whether the walk of the home folder and the roots is still going. */
  readonly discovering: boolean;
  readonly found: number;
  /** Harnesses that wait for their first grade or a new one. */
  readonly pending: number;
  /** Of those, the ones that are shown with a grade from the last run, until their files are found unchanged. */
  readonly unconfirmed: number;
  readonly watching: 'events' | 'polling';
  /** What the user should know, such as why files are polled or that the walk stopped at its bound. */
  readonly notices: readonly string[];
  readonly demo: boolean;
}

/** `GET /api/fleet` */
export interface LiveFleet extends Fleet {
  readonly status: ServerStatus;
  /** Where harnesses were looked for. */
  readonly roots: readonly string[];
  /** Folders added in the page: `POST /api/folders` and `DELETE /api/folders`, each with `{ path }`. */
  readonly folders: readonly string[];
  /** `PUT /api/hidden/:id` hides a harness and `DELETE /api/hidden/:id` shows it again. */
  readonly hidden: readonly { readonly id: string; readonly path: string; readonly harness_type: Agent }[];
}

/** `GET /api/harnesses/:id/configuration` */
export interface Configuration {
  readonly settings: readonly Setting[];
}

/** `GET /api/harnesses/:id/source?file=`, with a file as the report names it. Redaction keeps the lines in place. */
export interface SourceText {
  readonly file: string;
  readonly text: string;
}

/** The body of `POST /api/harnesses/:id/try`, which gives an `Answer`. */
export interface TryRequest {
  readonly call: string;
  readonly mode?: string;
}

/** `GET /api/rubric` */
export interface Rubric {
  readonly rubric_version: string;
  readonly checks: Readonly<Record<Agent, readonly Explanation[]>>;
  /** What `TryRequest.mode` may be. */
  readonly modes: Readonly<Record<Agent, readonly string[]>>;
}

/** The data of each message of `GET /api/events`. The fleet has changed, and so have the reports of these harnesses. */
export interface FleetEvent {
  readonly changed: readonly string[];
  /** An answer below `/api/drift` may have changed. */
  readonly drift?: boolean;
  readonly status: ServerStatus;
}

/** The body of every answer that is not a success. */
export interface ApiError {
  readonly error: string;
}

import type { FastifyInstance } from 'fastify';
import type { Dashboard } from '../fleet/dashboard';

export function addExtensionRoutes(_app: FastifyInstance, _dashboard: Dashboard): void {}

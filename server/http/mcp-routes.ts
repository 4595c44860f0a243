import type { FastifyInstance } from 'fastify';
import type { Dashboard } from '../fleet/dashboard';

export function addMcpRoutes(_app: FastifyInstance, _dashboard: Dashboard): void {}

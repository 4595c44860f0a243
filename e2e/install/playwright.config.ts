import { defineConfig } from 'playwright/test';
import usual from '../playwright.config';

// Each install may compile SQLite, and one from git does so twice.
export default defineConfig(usual, { testIgnore: [], outputDir: '../../.cache/playwright', timeout: 30 * 60_000 });

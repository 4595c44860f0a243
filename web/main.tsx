import './ui/styles/tokens.css';
import './ui/styles/base.css';
import './ui/styles/layout.css';
import './ui/styles/controls.css';
import './ui/styles/table.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { createQueryClient, FLEET_QUERY } from './api/queries';
import { App } from './shell/app';
import { applyTheme, storedTheme } from './shell/theme';

const root = document.getElementById('root');
if (!root) throw new Error('index.html has no #root');

const client = createQueryClient();
// Every page needs the fleet, so it travels while the frame is drawn.
void client.prefetchQuery(FLEET_QUERY);
applyTheme(storedTheme());
createRoot(root).render(
  <StrictMode>
    <QueryClientProvider client={client}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);

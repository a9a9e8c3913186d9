import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import './styles/theme.css';
import './styles/controls.css';
import { startDrafts } from './drafts/store.ts';
import { keepOffline } from './offline/updates.ts';
import { followAddress } from './selection/store.ts';
import { App } from './shell/App.tsx';
import { Boundary } from './shell/Boundary.tsx';

followAddress();
startDrafts();
createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <Boundary subject="Roundscope">
      <App />
    </Boundary>
  </StrictMode>,
);
if (import.meta.env.PROD) keepOffline();

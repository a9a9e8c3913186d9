import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import './styles/theme.css';
import './styles/controls.css';
import { startDrafts } from './drafts/store.ts';
import { followAddress } from './selection/store.ts';
import { App } from './shell/App.tsx';

followAddress();
startDrafts();
createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);

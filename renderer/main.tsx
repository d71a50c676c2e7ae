import './no-eval.ts';
import './styles/theme.css';
import './styles/base.css';
import './styles/controls.css';
import { createRoot } from 'react-dom/client';
import { App } from './app/App.tsx';
import { launch } from './app/launch.ts';

const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
void launch();

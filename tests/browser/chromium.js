import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';

/** The system's Chromium, with its background traffic off. Its headless shell opens pages twice as fast. */
export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium-headless-shell || command -v chromium']).toString().trim();
  return chromium.launch({ executablePath, args: ['--disable-background-networking', '--disable-component-update', '--disable-quic'] });
}

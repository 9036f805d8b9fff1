/** Opens the playground in headless Chromium, paused, so that tests go by ticks and not by time. */
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

import { chromium } from 'playwright-core';
import { createServer } from 'vite';

/** Software WebGL on a busy machine. */
const PATIENCE = 120_000;

function findChromium(): string {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const candidates = folders.flatMap((folder) => names.map((name) => path.join(folder, name)));
  const found = process.env.CHROMIUM ?? candidates.find((file) => fs.existsSync(file));
  if (!found) throw new Error('Chromium is not on PATH: install it, or set CHROMIUM');
  return found;
}

export async function openPlayground(viewport: { width: number; height: number }) {
  const executablePath = findChromium();
  const root = fileURLToPath(new URL('..', import.meta.url));
  const server = await createServer({
    root,
    logLevel: 'error',
    server: { port: 0, hmr: false, watch: null },
  });
  await server.listen();
  const browser = await chromium.launch({
    executablePath,
    args: ['--enable-unsafe-swiftshader', '--disable-background-networking', '--disable-quic'],
  });
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(PATIENCE);
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') errors.push(message.text());
  });
  const address = server.resolvedUrls?.local[0] ?? '';
  page.on('request', (request) => {
    const url = request.url();
    if (!url.startsWith(address) && !/^(blob|data):/.test(url)) errors.push(`asked for ${url}`);
  });
  await page.goto(`${address}?paused`);
  await page.waitForFunction(() => 'game' in window);

  const step = (ticks: number) => page.evaluate((count) => window.game.step(count), ticks);
  return {
    page,
    address,
    errors,
    step,
    draw: () => page.evaluate(() => window.game.draw()),
    position: () => page.evaluate(() => window.game.session.player.character.position),
    hold: async (key: string, ticks: number) => {
      await page.keyboard.down(key);
      await step(ticks);
      await page.keyboard.up(key);
    },
    async close() {
      await browser.close();
      await server.close();
    },
  };
}

/** Opens the playground in headless Chromium, paused, so that tests go by ticks and not by time. */
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

import { chromium } from 'playwright-core';
import { createServer } from 'vite';

import type { Chord } from './pilot.js';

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

/** Runs in the page. */
function surveyFrame() {
  window.game.draw();
  const gl = window.game.renderer.getContext();
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
  const pixels = new Uint8Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const found = {
    colours: new Set(new Uint32Array(pixels.buffer)).size,
    suit: 0,
    white: 0,
    grey: 0,
  };
  for (let at = 0; at < pixels.length; at += 4) {
    const [red = 0, green = 0, blue = 0] = pixels.subarray(at, at + 3);
    const central = Math.abs(((at / 4) % width) - width / 2) < height / 6;
    found.suit += Number(central && red > 130 && red > 1.8 * green && green > 1.3 * blue);
    found.white += Number(Math.min(red, green, blue) > 250);
    found.grey += Number(Math.max(red, green, blue) < 200 && Math.abs(red - blue) < 25);
  }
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
  const page = await browser.newPage({ viewport, hasTouch: true });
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
  const visit = async (query: string) => {
    await page.goto('about:blank');
    await page.goto(`${address}?${query}`);
    await page.waitForFunction(() => 'game' in window);
  };

  const step = (ticks: number) => page.evaluate((count) => window.game.step(count), ticks);
  return {
    page,
    address,
    errors,
    visit,
    step,
    /** Of a frame drawn now, how many colours it has, and how many pixels of some. */
    survey: () => page.evaluate(surveyFrame),
    draw: () => page.evaluate(() => window.game.draw()),
    position: () => page.evaluate(() => window.game.play.session.player.character.position),
    hold: async (key: string, ticks: number) => {
      await page.keyboard.down(key);
      await step(ticks);
      await page.keyboard.up(key);
    },
    /** Presses the keys that a pilot did. */
    async perform(chords: Chord[]) {
      let down: string[] = [];
      for (const [keys, ticks] of [...chords, [[], 0] as Chord]) {
        for (const key of down) if (!keys.includes(key)) await page.keyboard.up(key);
        for (const key of keys) if (!down.includes(key)) await page.keyboard.down(key);
        down = keys;
        await step(ticks);
      }
    },
    async close() {
      await browser.close();
      await server.close();
    },
  };
}

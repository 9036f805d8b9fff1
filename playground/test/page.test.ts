/** The page in Chromium, under real key presses. */
import assert from 'node:assert/strict';
import { after, afterEach, test } from 'node:test';

import { openPlayground } from './browser.js';
import { floorGlb, floorObj } from './models.js';
import { near, replay } from './support.js';

const SKIN = 0.01;
/** At 9 m/s, under 24 m/s². */
const QUARTER_SECOND_JUMP = SKIN + 9 * 0.25 - 12 * 0.25 ** 2;

const playground = await openPlayground({ width: 640, height: 400 });
const { page, step, hold, draw, position } = playground;
after(() => playground.close());
afterEach(() => assert.deepEqual(playground.errors.splice(0), []));

const text = async (selector: string) => (await page.textContent(selector)) ?? '';
const button = (name: string) => page.getByRole('button', { name });

async function typeSetting(folder: string, name: string, value: string): Promise<void> {
  const field = page
    .getByRole('spinbutton', { name, exact: true })
    .or(page.getByRole('textbox', { name, exact: true }));
  if ((await button(folder).getAttribute('aria-expanded')) !== 'true') await button(folder).click();
  await field.fill(value);
  await field.press('Enter');
}

/** Saves through the page's button, and checks that the command ends where the page did. */
async function expectReplay(): Promise<void> {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button('Save what was played').click(),
  ]);
  assert.deepEqual(replay(await download.path()).at(-1)?.position, Object.values(await position()));
}

async function drop(name: string, content: string | Buffer): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ({ name, bytes }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    { name, bytes: [...Buffer.from(content)] },
  );
  await page.dispatchEvent('#view', 'drop', { dataTransfer });
  // A notice hides itself after a while, so it is not waited on to be visible.
  await page.getByText(`${name}:`).waitFor({ state: 'attached' });
}

/** Clicks the view, which captures the mouse, and frees it again afterwards. */
async function withMouse(use: () => Promise<void>): Promise<void> {
  await page.mouse.click(200, 200);
  await page.waitForFunction(() => document.pointerLockElement !== null);
  await use();
  await page.evaluate(() => document.exitPointerLock());
  await page.waitForFunction(() => document.pointerLockElement === null);
}

/** How many different colours a freshly drawn frame has. */
const coloursDrawn = () =>
  page.evaluate(() => {
    window.game.draw();
    const gl = window.game.renderer.getContext();
    const pixels = new Uint8Array(4 * gl.drawingBufferWidth * gl.drawingBufferHeight);
    gl.readPixels(
      0,
      0,
      gl.drawingBufferWidth,
      gl.drawingBufferHeight,
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      pixels,
    );
    return new Set(new Uint32Array(pixels.buffer)).size;
  });

test('it is served on loopback, and W walks up the stairs', async () => {
  assert.match(playground.address, /^http:\/\/127\.0\.0\.1:/);
  await hold('KeyW', 160);
  near((await position()).y, 2.4 + SKIN);
  await page.keyboard.press('KeyG');
  assert.ok((await coloursDrawn()) > 200);
  assert.match(await text('#status'), /^on the terrace · 6\.0 m\/s\n\S/);
  await page.keyboard.press('KeyG');
});

test('the shortest tap jumps, and the mouse turns the camera', async () => {
  await page.keyboard.press('Digit1');
  await step(2);
  await page.keyboard.press('Space');
  await step(15);
  near((await position()).y, QUARTER_SECOND_JUMP);
  await withMouse(async () => {
    await page.mouse.move(300, 200, { steps: 4 });
    await page.waitForFunction(() => window.game.rig.yaw !== 0);
  });
});

test('V puts the camera in the eye, and back behind it', async () => {
  await page.keyboard.press('Digit1');
  const distance = () =>
    page.evaluate(() => {
      const { rig } = window.game;
      rig.update(1, 1, 100);
      return rig.camera.position.distanceTo(rig.eye);
    });
  await page.keyboard.press('KeyV');
  near(await distance(), 0);
  await page.keyboard.press('KeyV');
  near(await distance(), await page.evaluate(() => window.game.rig.distance));
});

test('a gamepad walks at the pace of its stick, looks and jumps', async () => {
  await page.keyboard.press('Digit1');
  const holdPad = async (axes: number[], jump: boolean, ticks: number) => {
    const pad = JSON.stringify({ mapping: 'standard', axes, buttons: [{ pressed: jump }] });
    await page.evaluate(`navigator.getGamepads = () => [null, ${pad}]`);
    await step(ticks);
    await page.evaluate('navigator.getGamepads = () => []');
  };
  await holdPad([0.575, 0, 0, 0], false, 30);
  near(await page.evaluate(() => window.game.session.player.character.velocity.x), 3);
  await holdPad([0, 0, -1, 0], true, 15);
  near((await position()).y, QUARTER_SECOND_JUMP);
  assert.ok((await page.evaluate(() => window.game.rig.yaw)) > 0);
});

test('a setting changes live, is copied as C and is replayed', async () => {
  await page.keyboard.press('Digit1');
  await button('Settings').first().click();
  await hold('KeyD', 10);
  await typeSetting('Walking', 'walk speed', '2.5');
  await hold('ArrowLeft', 5);
  await hold('KeyW', 40);
  await draw();
  assert.match(await text('#status'), /2\.5 m\/s/);
  await button('Copy settings as C').click();
  assert.match(await text('#code'), /def\.settings\.walk_speed = 2\.5;/);
  await page.locator('#notice', { hasText: 'clipboard' }).waitFor({ state: 'attached' });
  await button('Close').click();
  await typeSetting('Swimming and flying', 'fly accel', '-1');
  assert.match(await text('#notice'), /Not changed: flyAccel/);
  await page.keyboard.press('KeyF');
  await step(1);
  await hold('Space', 10);
  near((await position()).y, SKIN + 2);
  await expectReplay();
});

test('a block is dug from underfoot, and the edit is replayed', async () => {
  await page.keyboard.press('Digit2');
  await hold('ArrowDown', 45);
  const before = (await position()).y;
  await page.keyboard.press('KeyQ');
  await step(40);
  near((await position()).y, before - 1);
  await hold('ArrowUp', 25);
  await withMouse(async () => {
    await page.mouse.down({ button: 'right' });
    await page.mouse.up({ button: 'right' });
  });
  await step(5);
  assert.equal(await page.evaluate(() => window.game.session.edits.length), 2);
  assert.ok((await coloursDrawn()) > 200);
  await expectReplay();
});

test('the planet, the platformer and the crowd run and are drawn', async () => {
  for (const level of ['Planet', 'Platformer', 'Crowd']) {
    await button(level).click();
    const start = await position();
    await hold('KeyD', 20);
    assert.ok((await position()).x > start.x + 0.2, level);
    assert.ok((await coloursDrawn()) > 200, level);
    if (level !== 'Crowd') await expectReplay();
  }
  assert.match(await text('#status'), /3,001 characters · [\d.]+ ms a tick/);
});

test('a dropped OBJ or GLB is walked on and replayed, and its name stays text', async () => {
  const models = [
    ['<b>floor.obj', floorObj(3), 3],
    ['floor.glb', floorGlb(-2), -2],
  ] as const;
  for (const [name, content, height] of models) {
    await drop(name, content);
    await hold('KeyW', 40);
    near((await position()).y, height + SKIN);
    await expectReplay();
  }
});

test('a bad model is refused with the reason, and the level goes on', async () => {
  const cases = [
    ['notes.txt', 'hello', /not a \.glb/],
    ['empty.obj', '# nothing', /no triangles/],
    [
      'broken.obj',
      'v 0 0 0\nv 1 0 0\nf 1 2 9\n',
      /line 3: a face names a vertex that does not exist/,
    ],
    ['void.glb', '', /it is empty/],
    ['pointer.glb', 'version 1', /does not begin as a GLB/],
    ['bare.gltf', '{"asset":{"version":"2.0"}}', /no triangles/],
    ['<img src=x>.glb', 'x', /^Cannot open <img src=x>\.glb/],
    ['cut.glb', floorGlb(0).subarray(0, 90), /not valid glTF/],
    ['split.glb', floorGlb(0, 'split.bin'), /needs split\.bin/],
  ] as const;
  for (const [name, content, reason] of cases) {
    await drop(name, content);
    assert.match(await text('#notice'), reason);
  }
  assert.match(await text('#hint'), /^floor\.glb: 2 triangles, 20 × 0 × 20 m/);
});

test('unpaused, it runs by the clock', async () => {
  await page.setViewportSize({ width: 160, height: 100 });
  await page.goto(`${playground.address}?level=platformer`);
  await page.waitForFunction(() => 'game' in window && window.game.session.tick > 0);
  await page.evaluate(() => window.game.renderer.setAnimationLoop(null));
  assert.match(await text('#status'), /on the tiles/);
});

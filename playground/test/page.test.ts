/** The page in Chromium, under real key presses. */
import assert from 'node:assert/strict';
import { after, afterEach, test } from 'node:test';

import { openPlayground } from './browser.js';
import { FLOOR_BIN, floorGlb, floorGltf, floorObj } from './models.js';
import * as routes from './routes.js';
import { near, replay } from './support.js';

const SKIN = 0.01;
/** At 9 m/s, under 24 m/s². */
const QUARTER_SECOND_JUMP = SKIN + 9 * 0.25 - 12 * 0.25 ** 2;

const playground = await openPlayground({ width: 640, height: 400 });
const { page, step, hold, draw, position, survey } = playground;
await playground.visit('#paused');
after(() => playground.close());
afterEach(() => assert.deepEqual(playground.errors.splice(0), []));

const text = async (selector: string) => (await page.textContent(selector)) ?? '';
const button = (name: string) => page.getByRole('button', { name });

const field = (name: string) => page.getByLabel(name, { exact: true });

/** Opens the panel and all its folders. */
const unfold = () =>
  page.evaluate(() => document.querySelectorAll('details').forEach((each) => (each.open = true)));

const restart = () => page.evaluate(() => window.game.play.open('course'));

async function enter(name: string, value: string): Promise<void> {
  await field(name).fill(value);
  await field(name).press('Enter');
}

const setting = async (name: 'gravity' | 'walkSpeed') => {
  await step(1);
  return page.evaluate((key) => window.game.play.session.player.character.settings[key], name);
};

/** Saves through the page's button, and checks that the command ends where the page did. */
async function expectReplay(): Promise<void> {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button('Save what was played').click(),
  ]);
  assert.deepEqual(replay(await download.path()).at(-1)?.position, Object.values(await position()));
}

async function drop(name: string, content: string | Buffer, others: Record<string, Buffer> = {}) {
  const files = Object.entries({ ...others, [name]: content });
  const dataTransfer = await page.evaluateHandle(
    (all) => {
      const transfer = new DataTransfer();
      for (const [each, bytes] of all) transfer.items.add(new File([new Uint8Array(bytes)], each));
      return transfer;
    },
    files.map(([each, data]) => [each, [...Buffer.from(data)]] as const),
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

await unfold();

test('it is served on loopback, and W walks up the stairs', async () => {
  assert.match(playground.address, /^http:\/\/127\.0\.0\.1:/);
  await hold('KeyW', 160);
  near((await position()).y, 2.4 + SKIN);
  await hold('KeyG', 1);
  assert.ok((await survey()).colours > 200);
  assert.match(await text('#status'), /^on the terrace · 5\.3 m\/s\n\S/);
  await hold('KeyG', 1);
});

test('the shortest tap jumps, and the mouse turns the camera', async () => {
  await restart();
  await step(2);
  await page.keyboard.press('Space');
  await step(15);
  near((await position()).y, QUARTER_SECOND_JUMP);
  assert.match(await text('#keys'), /Clicklook with the mouse/);
  await withMouse(async () => {
    await page.mouse.move(300, 200, { steps: 4 });
    await page.waitForFunction(() => window.game.play.rig.yaw !== 0);
  });
});

test('the figure shows in each tight place, and through a shelf, but not from inside', async () => {
  await restart();
  const suitSeenAt = async (x: number, y: number, z: number, aheadX: number) => {
    const start = { position: { x, y, z }, ahead: { x: aheadX, y: 0, z: 0 } };
    await page.evaluate((there) => (window.game.play.session.start = there), start);
    await hold('KeyR', 30);
    return (await survey()).suit;
  };
  assert.ok((await suitSeenAt(3.5, 0.2, -22, 1)) > 20, 'on the lift');
  assert.ok((await suitSeenAt(22.5, -1.2, -13, -1)) > 5, 'in the pool');
  assert.ok((await suitSeenAt(-3.4, 2.41, -18.5, 1)) > 20, 'under the shelves');
  assert.ok((await suitSeenAt(0, SKIN, 2, 1)) > 20, 'in the open');
  await hold('KeyV', 1);
  await hold('ArrowDown', 45);
  assert.equal((await survey()).suit, 0);
});

test('the keys of each whole race reach its goal', async () => {
  for (const [key, route] of [
    ['Digit4', routes.platformer],
    ['Digit6', routes.parkour],
  ] as const) {
    const { chords, play } = route();
    await page.keyboard.press(key);
    await playground.perform(chords);
    assert.ok((await survey()).suit > 5);
    const seconds = ((play.session.race?.best ?? 0) / 60).toFixed(2);
    assert.equal(await text('#clock'), `Goal! ${seconds} s · best ${seconds} s`);
  }
});

test('a gamepad walks at the pace of its stick, looks and jumps', async () => {
  await restart();
  const holdPad = async (axes: number[], jump: boolean, ticks: number) => {
    const pad = JSON.stringify({ mapping: 'standard', axes, buttons: [{ pressed: jump }] });
    await page.evaluate(`navigator.getGamepads = () => [null, ${pad}]`);
    await step(ticks);
    await page.evaluate('navigator.getGamepads = () => []');
  };
  await holdPad([0.575, 0, 0, 0], false, 30);
  near(await page.evaluate(() => window.game.play.session.player.character.velocity.x), 3);
  await holdPad([0, 0, -1, 0], true, 15);
  near((await position()).y, QUARTER_SECOND_JUMP);
  assert.ok((await page.evaluate(() => window.game.play.rig.yaw)) > 0);
});

test('a typed number counts once entered, exactly or not at all, and game keys get through', async () => {
  await restart();
  await field('gravity').fill('');
  await field('gravity').pressSequentially('9.81');
  assert.equal(await setting('gravity'), 24);
  await hold('KeyW', 10);
  assert.equal(await setting('gravity'), 9.81);
  assert.ok(Number((await position()).z) < 1.9);
  await enter('gravity', '250');
  assert.equal(await setting('gravity'), 250);
  await enter('gravity', '-1');
  assert.equal(await page.getByText('Not changed: it must be from 0 to 1e+9').count(), 1);
  assert.equal(await field('gravity').inputValue(), '250');
  await button('reset gravity').click();
  await field('ledge guard').click();
  await hold('Space', 15);
  near((await position()).y, QUARTER_SECOND_JUMP);
  assert.ok(await field('ledge guard').isChecked());
  await button('Reset the tuning').click();
});

test('a setting changes live, is copied as C, goes into the address and is replayed', async () => {
  await restart();
  await hold('KeyD', 10);
  await enter('walk speed', '2.5');
  await hold('ArrowLeft', 5);
  await hold('KeyW', 40);
  await draw();
  assert.match(await text('#status'), /2\.5 m\/s/);
  await button('Copy settings as C').click();
  assert.match(await text('#code'), /def\.settings\.walk_speed = 2\.5;/);
  await page.locator('#notice', { hasText: 'clipboard' }).waitFor({ state: 'attached' });
  await button('Close').click();
  await page.waitForURL(/\?level=course&walk_speed=2\.5#/);
  await page.keyboard.press('KeyF');
  await step(1);
  await hold('Space', 10);
  near((await position()).y, SKIN + 2);
  await expectReplay();
  await page.keyboard.press('Digit3');
  assert.equal(await setting('walkSpeed'), 2.5);
  await button('Reset the tuning').click();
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
  assert.equal(await page.evaluate(() => window.game.play.session.edits.length), 2);
  assert.ok((await survey()).colours > 200);
  await expectReplay();
});

test('the planet and the crowd run and are drawn', async () => {
  for (const level of ['planet', 'crowd']) {
    await page.locator('#levels').getByText(level).click();
    const start = await position();
    await hold('KeyD', 20);
    assert.ok((await position()).x > start.x + 0.2, level);
    assert.ok((await survey()).colours > 200, level);
    if (level !== 'crowd') await expectReplay();
  }
  assert.match(await text('#status'), /3,052 characters · [\d.]+ ms a tick/);
});

test('a dropped OBJ, glTF or GLB is walked on and replayed, and its name stays text', async () => {
  const models = [
    ['<b>floor.obj', floorObj(3), 3],
    ['floor.gltf', floorGltf(5, 'data/my%20floor.bin'), 5],
    ['floor.glb', floorGlb(-2), -2],
  ] as const;
  for (const [name, content, height] of models) {
    await drop(name, content, { 'my floor.bin': FLOOR_BIN });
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
    ['split.gltf', floorGltf(0, 'split.bin'), /needs split\.bin/],
  ] as const;
  for (const [name, content, reason] of cases) {
    await drop(name, content);
    assert.match(await text('#notice'), reason);
  }
  assert.match(await text('#hint'), /^floor\.glb: 2 triangles, 20 × 0 × 20 m/);
});

test('a model keeps its colour and outlives a refused scale, and the next has no scale', async () => {
  await enter('model scale', '2');
  await field('model is Z-up').click();
  assert.match(await text('#hint'), /40 × 40 × /);
  await drop('huge.obj', floorObj(1e4));
  assert.match(await text('#hint'), /20 × 0 × 20 m/);
  await drop('lit.glb', floorGlb(1e4));
  await enter('model scale', '1e6');
  assert.equal(await field('model scale').inputValue(), '1');
  const { white, grey } = await survey();
  assert.ok(grey > 640 * 100 && white < 640 * 10, `${grey} grey and ${white} white pixels`);
});

test('nothing covers anything else, in a window of any shape', async () => {
  await page.keyboard.press('Digit4');
  await draw();
  for (const [width, height] of [
    [320, 560],
    [700, 360],
    [1000, 600],
  ] as const) {
    await page.setViewportSize({ width, height });
    const boxes = await page.evaluate(() =>
      [...document.querySelectorAll('main > *')].map(
        (each) => each.getBoundingClientRect().toJSON() as DOMRect,
      ),
    );
    for (const [index, a] of boxes.entries()) {
      assert.ok(a.right <= width && a.bottom <= height);
      const meets = (b: DOMRect) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      assert.deepEqual(boxes.slice(0, index).filter(meets), []);
    }
  }
});

test('by touch, three fingers walk, look and jump at once', async () => {
  await page.setViewportSize({ width: 640, height: 400 });
  await page.evaluate(() => document.querySelector('#panel')?.removeAttribute('open'));
  await restart();
  const screen = await page.context().newCDPSession(page);
  const touch = async (type: 'touchStart' | 'touchMove' | 'touchEnd', ...points: number[][]) => {
    const touchPoints = points.map(([x = 0, y = 0], id) => ({ x, y, id }));
    await screen.send('Input.dispatchTouchEvent', { type, touchPoints });
    await page.evaluate('new Promise(requestAnimationFrame)');
  };
  const middleOf = async (selector: string, rise = 0) => {
    const box = await page.locator(selector).boundingBox();
    return box ? [box.x + box.width / 2, box.y + box.height / 2 - rise] : [];
  };
  await touch('touchStart', [300, 150]);
  const stick = await middleOf('#stick', 55);
  await touch('touchStart', [300, 150], stick);
  await step(30);
  await touch('touchStart', [300, 150], stick, await middleOf('#buttons :text("jump")'));
  await step(15);
  near((await position()).y, QUARTER_SECOND_JUMP);
  near(await page.evaluate(() => window.game.play.session.player.character.velocity.z), -6);
  await touch('touchMove', [400, 150], stick, await middleOf('#buttons :text("jump")'));
  near(await page.evaluate(() => window.game.play.rig.yaw), -0.6);
  await touch('touchEnd');
  await step(60);
  await draw();
  assert.match(await text('#status'), /^on the .* 0\.0 m\/s/);
});

test('unpaused, it runs by the clock, with the tuning in its address', async () => {
  await page.setViewportSize({ width: 160, height: 100 });
  await playground.visit('level=platformer&gravity=9.81');
  await page.waitForFunction(() => window.game.play.session.tick > 0);
  await page.evaluate(() => window.game.renderer.setAnimationLoop(null));
  assert.match(await text('#status'), /on the tiles/);
  assert.equal(await setting('gravity'), 9.81);
});
